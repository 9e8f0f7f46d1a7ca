#include "filters/counter/formats/reading.h"

/* How often a notice has applied, and where it did first. */
struct occurrences {
    const struct notice *notice;
    uint64_t count;
    const char *file;
    uint64_t line;
};

void reading_init(struct reading *reading, struct labels *labels, struct observer *observer,
                  bool skip_bad)
{
    *reading = (struct reading){
        .labels = labels, .bad_records = bad_records_new(skip_bad), .observer = observer};
    run_totals_init(&reading->run, observer);
}

void reading_note(struct reading *reading, const struct notice *notice, uint64_t line)
{
    struct occurrences *seen = map_get(&reading->notices, MAP_KEY(notice), sizeof *seen, nullptr);

    if (!seen->count)
        *seen = (struct occurrences){notice, 0, reading->input->name, line};
    seen->count++;
}

void reading_finish(struct reading *reading)
{
    bad_records_finish(&reading->bad_records);
    MAP_FOR_EACH (struct occurrences, seen, &reading->notices)
        if (seen->notice->error && !reading->bad_records.good_count)
            diag_die_at(seen->file, seen->line, "%s", seen->notice->error);
    MAP_FOR_EACH (struct occurrences, seen, &reading->notices) {
        const char *warning = seen->notice->warning;
        if (warning && seen->count == 1)
            diag_warn("%s:%" PRIu64 ": %s", seen->file, seen->line, warning);
        else if (warning)
            diag_warn("%s:%" PRIu64 " and %" PRIu64 " more: %s", seen->file, seen->line,
                      seen->count - 1, warning);
    }
    map_release(&reading->notices);
    run_totals_release(&reading->run);
}
