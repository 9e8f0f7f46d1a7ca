#include "filters/rec/trace/timeline.h"

/* The latest interval of a lane, which may yet grow. It is the lane's user_data. */
struct open_interval {
    struct timeline_lane lane;
    struct interval interval;
    uint64_t visit_line;
};

struct timeline {
    const struct timeline_writer *writer;
    struct time_range range;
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

static void charge_visit(void *self, struct lane *lane, const struct visit *visit,
                         uint64_t duration)
{
    struct timeline *timeline = self;
    struct open_interval *open = lane->user_data;
    int64_t start = MAX(lane->time, timeline->range.from);

    if (!open) {
        lane->user_data = open = open_lane(timeline, visit->action);
    } else if (open->visit_line == visit->line &&
               (uint64_t)start - (uint64_t)open->interval.start == open->interval.duration) {
        open->interval.duration += duration;
        return;
    } else {
        timeline->writer->interval(timeline->writer->self, &open->interval);
    }
    open->interval = (struct interval){&open->lane, visit->action, start, duration};
    open->visit_line = visit->line;
}

static void pass_instant(void *self, const struct record *record)
{
    struct timeline *timeline = self;
    timeline->writer->instant(timeline->writer->self, timeline->rank, record);
}

static void pass_unrecorded(void *self, int64_t from, int64_t to)
{
    struct timeline *timeline = self;
    timeline->writer->unrecorded(timeline->writer->self, timeline->rank, from, to);
}

static void end_rank(void *self)
{
    struct timeline *timeline = self;

    for (size_t i = 0; i < timeline->open.count; i++) {
        timeline->writer->interval(timeline->writer->self, &timeline->open.items[i]->interval);
        free(timeline->open.items[i]);
    }
    timeline->open.count = 0;
    timeline->rank++;
}

void timeline_replay(struct trace *trace, const struct cli_arguments *arguments,
                     struct time_range range, const struct timeline_writer *writer)
{
    struct timeline timeline = {.writer = writer, .range = range};
    const struct lane_observer observer = {.self = &timeline,
                                           .charge = charge_visit,
                                           .instant = writer->instant ? pass_instant : NULL,
                                           .unrecorded =
                                               writer->unrecorded ? pass_unrecorded : NULL,
                                           .end_rank = end_rank};

    trace_replay(trace, arguments, range, &observer);
    free(timeline.open.items);
}
