#include "filters/counter/sums/observer.h"

void observer_init(struct observer *observer, size_t row_size, observe_value *observe,
                   observe_figures *observe_many)
{
    *observer = (struct observer){
        .row_size = row_size, .observe = observe, .observe_figures = observe_many};
}

void observer_flush(struct observer *observer)
{
    struct text keys[MAP_BATCH];
    void *rows[MAP_BATCH];
    size_t count = observer->waiting;

    if (!count)
        return;
    for (size_t i = 0, start = 0; i < count; start = observer->key_ends[i++])
        keys[i] = (struct text){observer->keys.data + start, observer->key_ends[i] - start};
    map_get_batch(&observer->rows, keys, count, observer->row_size, rows);
    observer->waiting = observer->keys.length = 0;
    for (size_t i = 0; i < count; i++) {
        if (observer->values[i] == VALUE_LIMIT)
            observer->observe_figures(observer, rows[i], &observer->figures[i]);
        else
            observer->observe(observer, rows[i], observer->values[i]);
    }
}

void *observer_row(struct observer *observer, struct key_plan *plan, const struct text *cells)
{
    observer->scratch.length = 0;
    key_plan_write(plan, cells, &observer->scratch);
    return map_get(&observer->rows, buffer_text(&observer->scratch), observer->row_size, nullptr);
}

void observer_release(struct observer *observer)
{
    map_release(&observer->rows);
    buffer_release(&observer->keys);
    buffer_release(&observer->scratch);
}
