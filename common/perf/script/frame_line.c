#include "common/perf/script/frame_line.h"

#include "common/number/number.h"
#include "common/perf/dso.h"

/* Takes " (dso)" off the end of `rest`. */
static bool take_dso(struct text *rest, struct text *dso)
{
    size_t depth = 0;

    if (!text_ends_with(*rest, TEXT(")")))
        return false;
    for (const char *at = text_end(*rest) - 1; at > rest->data; at--) {
        depth += *at == ')';
        if (*at == '(' && --depth == 0) {
            if (!is_blank(at[-1]))
                return false;
            *dso = text_between(at + 1, text_end(*rest) - 1);
            *rest = text_between(rest->data, at);
            return true;
        }
    }
    return false;
}

/* Takes "+0x1f" off the end of `name` and returns the digits, if there are any. */
static struct text take_offset(struct text *name)
{
    struct text rest = *name, digits = text_take_last_while(&rest, is_hex_digit);

    if (!digits.length || !text_drop_suffix(&rest, TEXT("+0x")))
        return (struct text){};
    *name = rest;
    return digits;
}

bool frame_line_parse(struct text line, struct perf_frame *frame)
{
    struct text rest = line;

    *frame = (struct perf_frame){};
    if (!number_parse_hex(text_take_word(&rest), &frame->address))
        return false;
    frame->has_dso = take_dso(&rest, &frame->dso);
    take_offset(&frame->dso);
    frame->dso = dso_plain_path(frame->dso);
    frame->is_inlined = text_equals(frame->dso, TEXT("inlined"));
    if (frame->is_inlined)
        frame->dso.length = 0;

    frame->symbol = text_trim(rest);
    frame->has_offset = number_parse_hex(take_offset(&frame->symbol), &frame->offset);
    if (text_equals(frame->symbol, TEXT("[unknown]")))
        frame->symbol.length = 0;
    return true;
}

void frame_line_parse_source(struct text line, struct perf_frame *frame)
{
    frame->is_inlined |= text_drop_suffix(&line, TEXT(" (inlined)"));

    /* Where perf finds no line, it prints "??:0", or the dso and the address. */
    struct text source = text_trim(line), file = source;
    if (text_take_last_while(&file, is_digit).length && text_drop_suffix(&file, TEXT(":")) &&
        file.length && !text_equals(file, TEXT("??")))
        frame->source = source;
}
