#include "common/tally.h"

void tally_reject_at(struct tally *tally, const char *file, uint64_t line, bool cut,
                     const char *format, ...)
{
    struct buffer *message = cut ? &tally->first_cut : &tally->first_skipped;

    if (++*(cut ? &tally->cut : &tally->skipped) == 1) {
        va_list arguments;
        va_start(arguments, format);
        buffer_printf(message, "%s:%" PRIu64 ": ", file, line);
        buffer_vprintf(message, format, arguments);
        va_end(arguments);
    }
    if (!cut && !tally->skip_bad)
        diag_die("%s", buffer_string(message));
}

void tally_finish(struct tally *tally)
{
    if (!tally->good && (tally->skipped || tally->cut))
        diag_die("%s (and no record is good)",
                 buffer_string(tally->skipped ? &tally->first_skipped : &tally->first_cut));
    if (tally->skipped)
        diag_warn("skipped %" PRIu64 " malformed record%s, the first at %s", tally->skipped,
                  plural(tally->skipped), buffer_string(&tally->first_skipped));
    if (tally->cut == 1)
        diag_warn("dropped a last record that is cut short, at %s",
                  buffer_string(&tally->first_cut));
    else if (tally->cut)
        diag_warn("dropped %" PRIu64 " last records that are cut short, the first at %s",
                  tally->cut, buffer_string(&tally->first_cut));
    buffer_release(&tally->first_skipped);
    buffer_release(&tally->first_cut);
}

void tally_finish_nonempty(struct tally *tally)
{
    tally_finish(tally);
    if (!tally->good)
        diag_die("empty input; did a command earlier in the pipe fail?");
}
