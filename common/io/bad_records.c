#include "common/io/bad_records.h"

void bad_records_reject_at(struct bad_records *bad_records, const char *file, uint64_t line,
                           bool cut, const char *format, ...)
{
    struct buffer *message = cut ? &bad_records->first_cut : &bad_records->first_skipped;

    if (++*(cut ? &bad_records->cut : &bad_records->skipped) == 1) {
        va_list arguments;
        va_start(arguments, format);
        buffer_printf(message, "%s:%" PRIu64 ": ", file, line);
        buffer_vprintf(message, format, arguments);
        va_end(arguments);
    }
    if (!cut && !bad_records->skip_bad)
        diag_die("%s", buffer_string(message));
}

void bad_records_finish(struct bad_records *bad_records)
{
    if (!bad_records->good_count && (bad_records->skipped || bad_records->cut))
        diag_die("%s (and no record is good)",
                 buffer_string(bad_records->skipped ? &bad_records->first_skipped
                                                    : &bad_records->first_cut));
    if (bad_records->skipped)
        diag_warn("skipped %" PRIu64 " malformed record%s, the first at %s", bad_records->skipped,
                  plural(bad_records->skipped), buffer_string(&bad_records->first_skipped));
    if (bad_records->cut == 1)
        diag_warn("dropped a last record that is cut short, at %s",
                  buffer_string(&bad_records->first_cut));
    else if (bad_records->cut)
        diag_warn("dropped %" PRIu64 " last records that are cut short, the first at %s",
                  bad_records->cut, buffer_string(&bad_records->first_cut));
    buffer_release(&bad_records->first_skipped);
    buffer_release(&bad_records->first_cut);
}

void bad_records_finish_nonempty(struct bad_records *bad_records)
{
    bad_records_finish(bad_records);
    if (!bad_records->good_count)
        diag_die("empty input; did a command earlier in the pipe fail?");
}
