#include "filters/cfg/dump/annotation.h"

#include "common/number/format.h"
#include "common/report/table.h"

const char *const HEAT_FLAGS[HEAT_COUNT] = {nullptr, "LO", "MO", "CO", "HI"};

int annotation_heat(double part, double whole)
{
    double percent = share_of(part, whole) * 100;
    return (percent >= 1) + (percent >= 10) + (percent >= 30) + (percent >= 50);
}

/* Puts `filler` before what was added from `start` on, until the buffer reaches `end`. */
static void pad_before(struct buffer *out, size_t start, size_t end, char filler)
{
    if (out->length >= end)
        return;
    size_t gap = end - out->length;
    buffer_reserve(out, gap);
    memmove(out->data + start + gap, out->data + start, out->length - start);
    memset(out->data + start, filler, gap);
    out->length = end;
}

static size_t add_event(struct buffer *out, struct text event)
{
    buffer_add(out, event);
    buffer_add(out, TEXT(": "));
    return out->length;
}

void annotation_add_share(struct buffer *out, struct text event, uint64_t part, uint64_t whole)
{
    size_t number = add_event(out, event);

    format_percent(out, share_of((double)part, (double)whole), 2);
    pad_before(out, number, number + strlen("00.00%"), '0');
}

void annotation_add_count(struct buffer *out, struct text event, uint64_t part, uint64_t whole,
                          size_t width)
{
    size_t end = out->length + width, number = add_event(out, event);

    format_unsigned(out, part);
    buffer_add(out, TEXT(" ("));
    format_percent(out, share_of((double)part, (double)whole), 2);
    buffer_add_byte(out, ')');
    pad_before(out, number, end, ' ');
}

static inline bool take_percentage(struct text *rest)
{
    return text_take_while(rest, is_digit).length && text_drop_prefix(rest, TEXT(".")) &&
           text_take_while(rest, is_digit).length && text_drop_prefix(rest, TEXT("%"));
}

bool annotation_take_share(struct text *name, struct text *event, bool *is_last)
{
    /* An event's own name may hold a colon and a space. */
    struct text rest = *name;
    for (const char *colon; (colon = scan_find(rest, TEXT(": ")));) {
        rest = text_between(colon + 2, text_end(rest));
        if (!take_percentage(&rest))
            continue;
        *is_last = text_drop_prefix(&rest, TEXT("] "));
        if (*is_last || text_drop_prefix(&rest, TEXT(","))) {
            /* The bracket, or the space after the last comma, comes first. */
            *event = text_between(MIN(name->data + 1, colon), colon);
            *name = rest;
            return true;
        }
    }
    return false;
}

bool annotation_take_count(struct text *line, struct text event, uint64_t *count)
{
    struct text rest = *line;

    if (!text_drop_prefix(&rest, event) || !text_drop_prefix(&rest, TEXT(":")) ||
        !number_parse_unsigned(text_take_word(&rest), count) ||
        !text_drop_prefix(&rest, TEXT(" (")) || !take_percentage(&rest) ||
        !text_drop_prefix(&rest, TEXT(")")))
        return false;
    *line = text_trim_start(rest);
    return true;
}
