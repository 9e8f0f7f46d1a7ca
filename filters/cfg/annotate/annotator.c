#include "filters/cfg/annotate/annotator.h"

#include "common/io/diag.h"
#include "common/io/output.h"
#include "filters/cfg/annotate/annotation.h"
#include "filters/cfg/dump/machine.h"

struct held_method {
    struct candidate candidate;
    struct extent header, name_line, pass;
};

static uint64_t end_of(struct extent extent)
{
    return extent.start + extent.length;
}

static void copy_held(struct annotator *annotator, uint64_t start, uint64_t end)
{
    for (struct extent rest = {start, end - start}; rest.length;)
        output_write(spool_view(&annotator->held, extent_take_piece(&rest), &annotator->scratch));
}

/* `latest` is the pass that annotator->listing holds, if that is this method's; or else NULL. */
static void write_matched(struct annotator *annotator, const struct held_method *method,
                          const struct dump_piece *latest)
{
    struct dump_piece pass = latest ? *latest : (struct dump_piece){0};

    marker_weigh(annotator->marker, method->candidate.claims);
    copy_held(annotator, method->header.start, method->name_line.start);
    marker_write_name(annotator->marker, method->candidate.name);
    copy_held(annotator, end_of(method->name_line), method->pass.start);
    if (!latest) {
        pass.text = spool_view(&annotator->held, method->pass, &annotator->scratch);
        listing_parse(&annotator->listing, &pass, NULL);
    }
    marker_write_pass(annotator->marker, pass.text, &annotator->listing);
}

/* Writes all that is held. `latest` is NULL, or the pass of the only method, just parsed. */
static void release_held(struct annotator *annotator, const struct dump_piece *latest)
{
    uint64_t written = 0;

    for (size_t i = 0; i < annotator->methods.count; i++) {
        const struct held_method *method = annotator->methods.items[i];
        if (!method->candidate.claims)
            continue;
        if (!annotator->trims)
            copy_held(annotator, written, method->header.start);
        write_matched(annotator, method, latest);
        written = end_of(method->pass);
    }
    if (!annotator->trims)
        copy_held(annotator, written, spool_size(&annotator->held));
    spool_clear(&annotator->held);
    annotator->methods.count = 0;
    arena_release(&annotator->arena);
}

static void pass_on(struct annotator *annotator, struct text text)
{
    if (annotator->trims)
        return;
    if (annotator->methods.count)
        spool_add(&annotator->held, text);
    else
        output_write(text);
}

static void hold_method(struct annotator *annotator, const struct dump_piece *header)
{
    struct held_method *method = arena_new(&annotator->arena, sizeof *method);

    method->candidate.name = arena_copy(&annotator->arena, header->name);
    method->header = spool_add(&annotator->held, header->text);
    method->name_line =
        (struct extent){method->header.start + (header->name_line.data - header->text.data),
                        header->name_line.length};
    *ARRAY_PUSH(&annotator->methods) = method;
}

/* Returns whether the method may match. */
static bool read_header(struct annotator *annotator, const struct dump_piece *header)
{
    struct text isa = header->name;

    if (annotation_starts(header->name))
        diag_die_at(header->file, header->line,
                    "this dump is already annotated; start from the one that dex2oat wrote");
    if (text_drop_prefix(&isa, TEXT("isa:"))) {
        machine_check_isa(annotator->profile, text_take_word(&isa), header);
        matcher_end_class(annotator->matcher);
        release_held(annotator, NULL);
        output_write(header->text);
        return false;
    }
    bool may_match = matcher_meet(annotator->matcher, header->name);
    if (!matcher_is_waiting(annotator->matcher))
        release_held(annotator, NULL);
    if (may_match)
        hold_method(annotator, header);
    else
        pass_on(annotator, header->text);
    return may_match;
}

static void read_disassembly(struct annotator *annotator, const struct dump_piece *pass)
{
    struct held_method *method = annotator->methods.items[annotator->methods.count - 1];

    method->pass = spool_add(&annotator->held, pass->text);
    listing_parse(&annotator->listing, pass, NULL);
    if (annotator->listing.instructions.count)
        matcher_offer(annotator->matcher, &method->candidate, &annotator->listing, pass);
    if (!matcher_is_waiting(annotator->matcher))
        release_held(annotator, pass);
}

void annotator_run(struct annotator *annotator, struct dump *dump)
{
    for (struct dump_piece piece; dump_next(dump, &piece);) {
        if (piece.part == DUMP_HEADER)
            dump->wants_disassembly = read_header(annotator, &piece);
        else if (piece.part == DUMP_DISASSEMBLY)
            read_disassembly(annotator, &piece);
        else
            pass_on(annotator, piece.text);
    }
    matcher_end_class(annotator->matcher);
    release_held(annotator, NULL);

    spool_release(&annotator->held);
    free(annotator->methods.items);
    listing_release(&annotator->listing);
    buffer_release(&annotator->scratch);
}
