#include "filters/rec/trace/lanes.h"

void lanes_add_stop(struct lanes *lanes, const struct record *stop)
{
    *ARRAY_PUSH(&lanes->stops) = (struct stop){stop->time, stop->line, NEVER};
}

void lanes_add_start(struct lanes *lanes, int64_t time)
{
    if (lanes->stops.count)
        lanes->stops.items[lanes->stops.count - 1].restart = time;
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
        lanes->has_charged = true;
        lanes->observer->charge(lanes->observer->self, lane, visit, place.elapsed - lane->elapsed,
                                &lanes->windows);
    }
    lane->time = time;
    lane->elapsed = place.elapsed;
    return place.is_inside;
}

static inline bool sets_task(const struct action *action)
{
    return action->effect == STARTS_TASK || action->effect == REPLACES_TASK;
}

static inline bool is_before(const struct stop *stop, const struct record *record)
{
    return stop->time < record->time || (stop->time == record->time && stop->line < record->line);
}

/*
 * A task may have ended at any time while recording was off. If the lane's `next` action, which may
 * be null, ends a task, then some task was running; which one is not known.
 */
static struct action *unknown_after(struct lanes *lanes, const struct action *task,
                                    const struct action *next)
{
    bool is_task = next && next->effect == ENDS_TASK;
    int64_t key[] = {task->worker, task->thread, is_task};
    bool added;
    struct action *action = map_get(&lanes->unknown_actions, MAP_KEY(key), sizeof *action, &added);

    if (added)
        *action = (struct action){.worker = task->worker,
                                  .thread = task->thread,
                                  .name = UNKNOWN_STATE,
                                  .type = is_task ? TEXT("Task") : TEXT("Other")};
    return action;
}

/* Applies the stops before `next` to the lane. Only the first of them can change its state. */
[[gnu::noinline]] static void pass_stops(struct lanes *lanes, struct lane *lane,
                                         const struct record *next)
{
    size_t low = lane->next_stop, high = lanes->stops.count;
    const struct stop *first = &lanes->stops.items[low];
    const struct action *base = lane->base.action;

    charge_up_to(lanes, lane, first->time);
    lane->running = nullptr;
    lane->stack.count = 0;
    if (base && sets_task(base))
        lane->base = (struct visit){unknown_after(lanes, base, next->action), first->line};
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(is_before(&lanes->stops.items[middle], next) ? &low : &high) = middle;
    }
    lane->next_stop = high;
}

INLINE bool advance(struct lanes *lanes, struct lane *lane, const struct record *next)
{
    if (lane->next_stop < lanes->stops.count &&
        is_before(&lanes->stops.items[lane->next_stop], next))
        pass_stops(lanes, lane, next);
    return charge_up_to(lanes, lane, next->time);
}

/*
 * Workers run on while another thread turns recording off, so the start of a task can slip in just
 * after the stop. That task's end is not recorded, so the lane must pass the stop again.
 */
static inline void end_task_that_trails_stop(const struct lanes *lanes, struct lane *lane,
                                             int64_t time)
{
    enum { LONGEST_RACE_NS = 1000000 };
    const struct stop *stop = &lanes->stops.items[lane->next_stop - 1];

    if (time > stop->time && time < stop->restart &&
        (uint64_t)time - (uint64_t)stop->time < LONGEST_RACE_NS)
        lane->next_stop--;
}

static inline struct visit *set_state(struct lane *lane, enum effect effect)
{
    if (effect == STARTS_TASK) {
        lane->running = &lane->base;
    } else if (effect == ENDS_TASK || effect == REPLACES_TASK || effect == ENDS_ALL) {
        lane->running = nullptr;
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
    bool is_inside = advance(lanes, lane, record);
    if (action->kind == POP_STATE) {
        pop_state(lanes, lane, record->line);
        return;
    }
    struct visit *visit = action->kind == SET_STATE ? set_state(lane, action->effect)
                                                    : push_state(lanes, lane, record->line);
    *visit = (struct visit){.action = action, .line = record->line};
    if (is_inside && has_row(visit))
        count(lanes->observer, visit);
    if (!is_inside && lane->next_stop && sets_task(action))
        end_task_that_trails_stop(lanes, lane, record->time);
}

void lanes_end_rank(struct lanes *lanes, int64_t time)
{
    for (size_t i = 0; i < lanes->live.count; i++) {
        struct lane *lane = lanes->live.items[i];
        advance(lanes, lane, &(struct record){.time = time, .line = UINT64_MAX});
        free(lane->stack.items);
        *lane = (struct lane){};
    }
    lanes->live.count = lanes->stops.count = 0;
}

void lanes_release(struct lanes *lanes)
{
    windows_release(&lanes->windows);
    map_release(&lanes->unknown_actions);
    free(lanes->stops.items);
    free(lanes->live.items);
}
