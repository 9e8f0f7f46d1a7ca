#include "filters/rec/trace/timeline.h"

#include "common/io/spool.h"

/* The latest interval of a lane, which may yet grow. It is the lane's user_data. */
struct open_interval {
    struct timeline_lane lane;
    struct interval interval; /* its duration is 0 if there is none */
    uint64_t visit_line;
};

struct timeline {
    const struct timeline_writer *writer;
    bool spools_each_rank, is_spooling;
    struct spool spool; /* intervals that a first start would void */
    int64_t rank;
    uint64_t lane_count;
    ARRAY(struct open_interval *) open;
};

static struct open_interval *open_lane(struct timeline *timeline, const struct action *action)
{
    struct open_interval *open = memory_new(1, sizeof *open);

    open->lane = (struct timeline_lane){timeline->rank, action->worker, action->thread,
                                        ++timeline->lane_count};
    *ARRAY_PUSH(&timeline->open) = open;
    return open;
}

static inline void close_interval(struct timeline *timeline, const struct interval *interval)
{
    if (!interval->period.duration)
        return;
    if (timeline->is_spooling)
        spool_add(&timeline->spool, MAP_KEY(*interval));
    else
        timeline->writer->interval(timeline->writer->self, interval);
}

static inline void add_period(struct timeline *timeline, struct open_interval *open,
                              const struct visit *visit, struct period period)
{
    struct period *latest = &open->interval.period;

    if (open->visit_line == visit->line &&
        (uint64_t)period.start - (uint64_t)latest->start == latest->duration) {
        latest->duration += period.duration;
        return;
    }
    close_interval(timeline, &open->interval);
    open->interval = (struct interval){&open->lane, visit->action, period};
    open->visit_line = visit->line;
}

static void charge_visit(void *self, struct lane *lane, const struct visit *visit,
                         uint64_t duration, struct windows *windows)
{
    struct timeline *timeline = self;
    const struct timeline_writer *writer = timeline->writer;

    if (writer->wants_only_workers && visit->action->worker == NO_WORKER)
        return;
    if (!lane->user_data)
        lane->user_data = open_lane(timeline, visit->action);
    /* The first period may go on with the open interval, so it must be exact. */
    unsigned grain_bits = 0;
    for (int64_t time = lane->time;; grain_bits = writer->grain ? writer->grain(writer->self) : 0) {
        struct period period = windows_take_period(windows, &time, grain_bits);
        period.duration = MIN(period.duration, duration);
        add_period(timeline, lane->user_data, visit, period);
        if (!(duration -= period.duration))
            return;
    }
}

static void pass_instant(void *self, const struct record *record)
{
    struct timeline *timeline = self;
    timeline->writer->instant(timeline->writer->self, timeline->rank, record);
}

static void pass_unrecorded(void *self, struct period period)
{
    struct timeline *timeline = self;
    timeline->writer->unrecorded(timeline->writer->self, period);
}

static void forget_rank(void *self)
{
    struct timeline *timeline = self;

    for (size_t i = 0; i < timeline->open.count; i++) {
        struct open_interval *open = timeline->open.items[i];
        open->interval.period.duration = open->visit_line = 0;
        open->lane.user_data = nullptr;
    }
    spool_clear(&timeline->spool);
    timeline->is_spooling = false;
    if (timeline->writer->forget)
        timeline->writer->forget(timeline->writer->self);
}

static void write_spooled(struct timeline *timeline)
{
    enum { PIECE_SIZE = 4096 * sizeof(struct interval) };
    uint64_t size = spool_size(&timeline->spool);
    struct buffer piece = {};

    for (uint64_t done = 0; done < size; done += piece.length) {
        piece.length = 0;
        spool_copy(&timeline->spool, (struct extent){done, MIN(size - done, PIECE_SIZE)}, &piece);
        for (size_t at = 0; at < piece.length; at += sizeof(struct interval))
            timeline->writer->interval(timeline->writer->self, (const void *)(piece.data + at));
    }
    spool_clear(&timeline->spool);
    buffer_release(&piece);
}

static void end_rank(void *self, size_t operand)
{
    struct timeline *timeline = self;

    write_spooled(timeline);
    timeline->is_spooling = false;
    for (size_t i = 0; i < timeline->open.count; i++) {
        close_interval(timeline, &timeline->open.items[i]->interval);
        free(timeline->open.items[i]);
    }
    if (timeline->writer->end_rank)
        timeline->writer->end_rank(timeline->writer->self, operand);
    timeline->is_spooling = timeline->spools_each_rank;
    timeline->open.count = 0;
    timeline->rank++;
}

void timeline_replay(struct trace *trace, const struct cli_arguments *arguments,
                     struct time_range range, const struct timeline_writer *writer)
{
    bool spools = !range.is_chosen && !writer->forget;
    struct timeline timeline = {writer, .spools_each_rank = spools, .is_spooling = spools};
    const struct lane_observer observer = {.self = &timeline,
                                           .charge = charge_visit,
                                           .instant = writer->instant ? pass_instant : nullptr,
                                           .unrecorded =
                                               writer->unrecorded ? pass_unrecorded : nullptr,
                                           .forget = forget_rank,
                                           .end_rank = end_rank};

    trace_replay(trace, arguments, range, &observer);
    spool_release(&timeline.spool);
    free(timeline.open.items);
}
