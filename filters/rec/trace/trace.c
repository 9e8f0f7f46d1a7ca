/*
 * Each record passes through a ring buffer in three steps. hold() keeps it until it is known which
 * rank it belongs to. enter() adds it to that rank, and applies it if it is a marker. leave()
 * applies it to its lane, after a delay that lets late markers catch up.
 */
#include "filters/rec/trace/trace.h"

#include "common/number/decimal.h"
#include "common/number/format.h"
#include "common/number/units.h"

enum { BATCH = 256, HOLD = 4096, DELAY = 65536, RING_SIZE = 2 * DELAY };

/* A worker or thread through all ranks, with the numbers, from 1, of its latest records. */
struct lane_source {
    uint64_t last_read, last_initializing, last_entered;
    int64_t entered_time;
    struct lane lane;
};

struct replay {
    struct trace *trace;
    struct record *ring;
    uint64_t rank_start, next_to_leave, next_to_enter, next_to_read;
    size_t operand;
    int64_t greatest_entered, greatest_left, greatest_time; /* only the last is through all ranks */
    struct map sources;
    struct lanes lanes;
    struct markers markers;
};

static int64_t parse_end(const char *option, const char *argument, int64_t otherwise)
{
    struct decimal milliseconds;

    if (!argument)
        return otherwise;
    if (!decimal_parse(text_from(argument), &milliseconds))
        diag_die_usage("%s takes milliseconds, and '%s' %s", option, argument,
                       decimal_explain(text_from(argument)));
    int128 time = decimal_scale(milliseconds, MILLISECOND_PLACES);
    return (int64_t)MAX(MIN(time, NEVER - 1), DAWN + 1);
}

struct time_range time_range_parse(const char *from, const char *to, bool no_windows)
{
    struct time_range range = {from || to || no_windows, parse_end("--from", from, DAWN),
                               parse_end("--to", to, NEVER)};

    if (range.from >= range.to)
        diag_die_usage("--from must be below --to");
    return range;
}

static inline struct record *record_at(const struct replay *replay, uint64_t number)
{
    return &replay->ring[number % RING_SIZE];
}

INLINE void leave(struct replay *replay)
{
    const struct record *record = record_at(replay, replay->next_to_leave++);
    const struct lane_observer *observer = replay->lanes.observer;

    if (!record->action)
        return;
    replay->greatest_left = MAX(replay->greatest_left, record->time);
    if (record->action->source)
        lanes_apply(&replay->lanes, &record->action->source->lane, record);
    else if (observer->instant && record->time >= replay->markers.range.from &&
             record->time < replay->markers.range.to)
        observer->instant(observer->self, record);
}

static void reject_step_back(struct trace *trace, struct record *record)
{
    const struct action *action = record->action;
    bool is_worker = action->worker != NO_WORKER;

    bad_records_reject_at(&trace->bad_records, trace->input.name, record->line,
                          record->line == trace->reader.cut_line, "time goes back on %s %" PRId64,
                          is_worker ? "worker" : "thread",
                          is_worker ? action->worker : action->thread);
    record->action = nullptr;
}

INLINE void enter(struct replay *replay)
{
    uint64_t number = replay->next_to_enter++;
    struct record *record = record_at(replay, number);
    struct lane_source *source = record->action->source;

    if (!source) {
        if (record->action->effect != NO_EFFECT)
            markers_add(&replay->markers, record, replay->greatest_left);
    } else if (record->time >= source->entered_time || source->last_entered < replay->rank_start) {
        source->last_entered = number;
        source->entered_time = record->time;
    } else {
        reject_step_back(replay->trace, record);
    }
    replay->greatest_entered = MAX(replay->greatest_entered, record->time);
    if (replay->next_to_enter - replay->next_to_leave > DELAY)
        leave(replay);
}

static void begin_rank(struct replay *replay)
{
    replay->rank_start = replay->next_to_enter;
    replay->greatest_entered = replay->greatest_left = DAWN;
    markers_begin_rank(&replay->markers);
}

static void end_rank_before(struct replay *replay, uint64_t number)
{
    while (replay->next_to_enter < number)
        enter(replay);
    while (replay->next_to_leave < number)
        leave(replay);
    markers_end_rank(&replay->markers, replay->greatest_entered);
    lanes_end_rank(&replay->lanes, replay->greatest_entered);
    replay->lanes.observer->end_rank(replay->lanes.observer->self, replay->operand);
    replay->greatest_time = MAX(replay->greatest_time, replay->greatest_entered);
}

/* Of the held records from `first` to `last`, the one with the greatest step back, else `last`. */
static uint64_t find_rank_start(const struct replay *replay, uint64_t first, uint64_t last)
{
    uint64_t start = last;
    int128 greatest = 0;

    for (uint64_t number = MAX(first, replay->next_to_enter); number <= last; number++) {
        int128 step = (int128)record_at(replay, number - 1)->time - record_at(replay, number)->time;
        if (step > greatest) {
            greatest = step;
            start = number;
        }
    }
    return start;
}

/*
 * A trace does not mark its ranks, but a worker initializes only once in each. A worker with
 * several GPUs writes that state several times in a row, which counts as once.
 */
static void note_initializing(struct replay *replay, struct lane_source *source, uint64_t number)
{
    if (source->last_initializing >= replay->rank_start &&
        source->last_initializing != source->last_read) {
        end_rank_before(replay, find_rank_start(replay, source->last_read + 1, number));
        begin_rank(replay);
    }
    source->last_initializing = number;
}

static struct lane_source *find_source(struct replay *replay, const struct action *action)
{
    int64_t key[] = {action->worker, action->worker == NO_WORKER ? action->thread : 0};
    return map_get(&replay->sources, MAP_KEY(key), sizeof(struct lane_source), nullptr);
}

static inline void hold(struct replay *replay)
{
    uint64_t number = replay->next_to_read++;
    struct action *action = record_at(replay, number)->action;

    if (action->kind != PROG_EVENT) {
        if (!action->source)
            action->source = find_source(replay, action);
        if (action->effect == INITIALIZES)
            note_initializing(replay, action->source, number);
        action->source->last_read = number;
    }
    if (replay->next_to_read - replay->next_to_enter > HOLD + 1)
        enter(replay);
}

static void replay_file(struct replay *replay, const char *file)
{
    struct trace *trace = replay->trace;

    input_open(&trace->input, file);
    replay->lanes.file = file;
    trace->reader.cut_line = 0;
    begin_rank(replay);
    for (size_t count; (count = record_read(&trace->reader, record_at(replay, replay->next_to_read),
                                            BATCH - replay->next_to_read % BATCH));)
        while (count--)
            hold(replay);
    input_close(&trace->input);
    end_rank_before(replay, replay->next_to_read);
}

static void refuse_empty_range(const struct replay *replay)
{
    const struct markers *markers = &replay->markers;
    struct buffer end = {};

    if (replay->lanes.has_charged || replay->greatest_time == DAWN ||
        !time_range_has_ends(markers->range))
        return;
    if (markers->unrecorded)
        diag_die("the window of --from and --to holds no time, as recording was off");
    format_fixed(&end, replay->greatest_time, MILLISECOND_PLACES);
    diag_die("the window of --from and --to holds no time; they take the trace's own milliseconds, "
             "which end at %s",
             buffer_string(&end));
}

static void warn(const struct replay *replay)
{
    const struct lanes *lanes = &replay->lanes;
    struct buffer time = {};

    if (lanes->orphan_pops)
        diag_warn("ignored %" PRIu64 " PopState%s with nothing pushed, the first at %s:%" PRIu64,
                  lanes->orphan_pops, plural(lanes->orphan_pops), lanes->first_orphan_file,
                  lanes->first_orphan_line);
    if (replay->markers.range.is_chosen && replay->markers.unrecorded) {
        units_add_time(&time, (double)replay->markers.unrecorded);
        diag_warn("left out %s in which recording was off", buffer_string(&time));
    }
    buffer_release(&time);
}

void trace_replay(struct trace *trace, const struct cli_arguments *arguments,
                  struct time_range range, const struct lane_observer *observer)
{
    struct replay replay = {.trace = trace,
                            .ring = memory_resize(nullptr, RING_SIZE, sizeof *replay.ring),
                            .next_to_leave = 1,
                            .next_to_enter = 1,
                            .next_to_read = 1,
                            .greatest_time = DAWN,
                            .lanes = lanes_new(observer),
                            .markers = markers_new(&replay.lanes, range)};

    trace->bad_records = bad_records_new(arguments->skip_bad);
    trace->reader =
        record_reader_new(&trace->input, &trace->bad_records, observer->instant != nullptr);
    for (; replay.operand < arguments->file_count; replay.operand++)
        replay_file(&replay, arguments->files[replay.operand]);
    bad_records_finish(&trace->bad_records);
    refuse_empty_range(&replay);
    warn(&replay);

    lanes_release(&replay.lanes);
    map_release(&replay.sources);
    free(replay.ring);
}

void trace_release(struct trace *trace)
{
    record_reader_release(&trace->reader);
}
