#include "filters/rec/trace/lanes.h"

void lanes_add_stop(struct lanes *lanes, const struct record *stop)
{
    *ARRAY_PUSH(&lanes->stops) = (struct stop){stop->time, stop->line};
}

void lanes_forget(struct lanes *lanes)
{
    windows_clear(&lanes->windows);
    for (size_t i = 0; i < lanes->live.count; i++) {
        struct lane *lane = lanes->live.items[i];
        lane->elapsed = 0;
        lane->base.is_counted = lane->task.is_counted = false;
        for (size_t depth = 0; depth < lane->stack.count; depth++)
            lane->stack.items[depth].is_counted = false;
    }
    if (lanes->observer->forget)
        lanes->observer->forget(lanes->observer->self);
}

static inline bool has_row(const struct visit *visit)
{
    return visit->action && visit->action->type.length;
}

static inline void count(const struct lane_observer *observer, struct visit *visit)
{
    if (!visit->is_counted && observer->count)
        observer->count(observer->self, visit->action);
    visit->is_counted = true;
}

static inline struct visit *current_visit(struct lane *lane)
{
    if (lane->running)
        return lane->running;
    return lane->stack.count ? &lane->stack.items[lane->stack.count - 1] : &lane->base;
}

/* Returns whether `time` is inside a window. */
INLINE bool charge_up_to(struct lanes *lanes, struct lane *lane, int64_t time)
{
    struct window_place place = windows_place(&lanes->windows, time);
    struct visit *visit = current_visit(lane);

    if (place.elapsed != lane->elapsed && has_row(visit)) {
        count(lanes->observer, visit);
        lanes->observer->charge(lanes->observer->self, lane, visit, place.elapsed - lane->elapsed);
    }
    lane->time = time;
    lane->elapsed = place.elapsed;
    return place.is_inside;
}

static inline bool is_before(const struct stop *stop, int64_t time, uint64_t line)
{
    return stop->time < time || (stop->time == time && stop->line < line);
}

/* The first stop leaves only the base state, so the others that are due change nothing. */
__attribute__((noinline)) static void pass_stops(struct lanes *lanes, struct lane *lane,
                                                 int64_t time, uint64_t line)
{
    size_t low = lane->next_stop, high = lanes->stops.count;

    charge_up_to(lanes, lane, lanes->stops.items[low].time);
    lane->running = NULL;
    lane->stack.count = 0;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(is_before(&lanes->stops.items[middle], time, line) ? &low : &high) = middle;
    }
    lane->next_stop = high;
}

INLINE bool advance(struct lanes *lanes, struct lane *lane, int64_t time, uint64_t line)
{
    if (lane->next_stop < lanes->stops.count &&
        is_before(&lanes->stops.items[lane->next_stop], time, line))
        pass_stops(lanes, lane, time, line);
    return charge_up_to(lanes, lane, time);
}

static inline struct visit *set_state(struct lane *lane, enum effect effect)
{
    if (effect == STARTS_TASK) {
        lane->running = &lane->base;
    } else if (effect == ENDS_TASK || effect == ENDS_ALL) {
        lane->running = NULL;
        lane->stack.count = effect == ENDS_ALL ? 0 : lane->stack.count;
    } else if (lane->running == &lane->base) {
        lane->task = lane->base;
        lane->running = &lane->task;
    }
    return &lane->base;
}

static struct visit *push_state(const struct lanes *lanes, struct lane *lane, uint64_t line)
{
    if (lane->stack.count == LANE_STACK_LIMIT)
        diag_die_at(lanes->file, line, "a lane has more pushed states than the limit of 65,536");
    return ARRAY_PUSH(&lane->stack);
}

static void pop_state(struct lanes *lanes, struct lane *lane, uint64_t line)
{
    if (lane->stack.count) {
        lane->stack.count--;
    } else if (lanes->orphan_pops++ == 0) {
        lanes->first_orphan_file = lanes->file;
        lanes->first_orphan_line = line;
    }
}

void lanes_apply(struct lanes *lanes, struct lane *lane, const struct record *record)
{
    struct action *action = record->action;

    if (!lane->is_live) {
        lane->is_live = true;
        *ARRAY_PUSH(&lanes->live) = lane;
    }
    bool is_inside = advance(lanes, lane, record->time, record->line);
    if (action->kind == POP_STATE) {
        pop_state(lanes, lane, record->line);
        return;
    }
    struct visit *visit = action->kind == SET_STATE ? set_state(lane, action->effect)
                                                    : push_state(lanes, lane, record->line);
    *visit = (struct visit){.action = action, .line = record->line};
    if (is_inside && has_row(visit))
        count(lanes->observer, visit);
}

void lanes_end_rank(struct lanes *lanes, int64_t time)
{
    for (size_t i = 0; i < lanes->live.count; i++) {
        struct lane *lane = lanes->live.items[i];
        advance(lanes, lane, time, UINT64_MAX);
        free(lane->stack.items);
        *lane = (struct lane){0};
    }
    lanes->live.count = lanes->stops.count = 0;
    if (lanes->observer->end_rank)
        lanes->observer->end_rank(lanes->observer->self);
}

void lanes_release(struct lanes *lanes)
{
    windows_release(&lanes->windows);
    free(lanes->stops.items);
    free(lanes->live.items);
}
