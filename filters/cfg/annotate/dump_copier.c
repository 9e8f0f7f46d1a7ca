#include "filters/cfg/annotate/dump_copier.h"

#include "common/io/diag.h"
#include "common/io/spool.h"
#include "filters/cfg/annotate/dump_output.h"
#include "filters/cfg/dump/annotation.h"

struct held_method {
    struct candidate candidate;
    struct extent header, name_line, pass;
};

struct copier {
    const struct profile *profile;
    struct matcher *matcher;
    struct annotation_writer *writer;
    bool trims;
    struct spool held;
    ARRAY(struct held_method *) methods; /* those in `held` that may match */
    struct arena arena;
    struct listing listing;
    struct buffer scratch;
};

static uint64_t end_of(struct extent extent)
{
    return extent.start + extent.length;
}

static void copy_held(struct copier *copier, uint64_t start, uint64_t end)
{
    for (struct extent rest = {start, end - start}; rest.length;)
        dump_output_write(spool_view(&copier->held, extent_take_piece(&rest), &copier->scratch));
}

/* `latest` is the pass that copier->listing holds, if that is this method's; or else null. */
static void write_matched(struct copier *copier, const struct held_method *method,
                          const struct dump_piece *latest)
{
    struct dump_piece pass = latest ? *latest : (struct dump_piece){};

    copy_held(copier, method->header.start, method->name_line.start);
    annotation_writer_begin_method(copier->writer, &method->candidate);
    copy_held(copier, end_of(method->name_line), method->pass.start);
    if (!latest) {
        pass.text = spool_view(&copier->held, method->pass, &copier->scratch);
        listing_parse(&copier->listing, &pass, nullptr);
    }
    annotation_writer_add_pass(copier->writer, pass.text, &copier->listing);
}

/* Writes all that is held. `latest` is null, or the pass of the only method, just parsed. */
static void release_held(struct copier *copier, const struct dump_piece *latest)
{
    uint64_t written = 0;

    for (size_t i = 0; i < copier->methods.count; i++) {
        const struct held_method *method = copier->methods.items[i];
        if (!method->candidate.claims)
            continue;
        if (!copier->trims)
            copy_held(copier, written, method->header.start);
        write_matched(copier, method, latest);
        written = end_of(method->pass);
    }
    if (!copier->trims)
        copy_held(copier, written, spool_size(&copier->held));
    spool_clear(&copier->held);
    copier->methods.count = 0;
    arena_release(&copier->arena);
}

static void pass_on(struct copier *copier, struct text text)
{
    if (copier->trims)
        return;
    if (copier->methods.count)
        spool_add(&copier->held, text);
    else
        dump_output_write(text);
}

static void hold_method(struct copier *copier, const struct dump_piece *header)
{
    struct held_method *method = arena_new(&copier->arena, sizeof *method);

    method->candidate.name = arena_copy(&copier->arena, header->name);
    method->header = spool_add(&copier->held, header->text);
    method->name_line =
        (struct extent){method->header.start + (header->name_line.data - header->text.data),
                        header->name_line.length};
    *ARRAY_PUSH(&copier->methods) = method;
}

/* Returns whether the method may match. */
static bool read_header(struct copier *copier, const struct dump_piece *header)
{
    struct text isa = header->name;

    if (annotation_starts(header->name))
        diag_die_at(header->file, header->line,
                    "this dump is already annotated; start from the one that dex2oat wrote");
    if (text_drop_prefix(&isa, TEXT("isa:"))) {
        const struct profile *profile = copier->profile;
        isa = text_take_word(&isa);
        if (!profile_can_run(profile, isa))
            diag_die_at(header->file, header->line,
                        "the dump's ISA is %.*s, which cannot run on %.*s, where %s was recorded",
                        TEXT_SHOWN(isa), TEXT_SHOWN(buffer_text(&profile->machine)),
                        profile->machine_file);
        matcher_end_class(copier->matcher);
        release_held(copier, nullptr);
        dump_output_write(header->text);
        return false;
    }
    bool may_match = matcher_meet(copier->matcher, header->name);
    if (!matcher_is_waiting(copier->matcher))
        release_held(copier, nullptr);
    if (may_match)
        hold_method(copier, header);
    else
        pass_on(copier, header->text);
    return may_match;
}

static void read_disassembly(struct copier *copier, const struct dump_piece *pass)
{
    struct held_method *method = copier->methods.items[copier->methods.count - 1];

    method->pass = spool_add(&copier->held, pass->text);
    listing_parse(&copier->listing, pass, nullptr);
    if (copier->listing.instructions.count)
        matcher_offer(copier->matcher, &method->candidate, &copier->listing, pass);
    if (!matcher_is_waiting(copier->matcher))
        release_held(copier, pass);
}

void dump_copier_run(struct dump *dump, const struct profile *profile, struct matcher *matcher,
                     struct annotation_writer *writer, bool trims)
{
    struct copier copier = {profile, matcher, writer, trims};

    for (struct dump_piece piece; dump_next(dump, &piece);) {
        if (piece.part == DUMP_HEADER)
            dump->wants_disassembly = read_header(&copier, &piece);
        else if (piece.part == DUMP_DISASSEMBLY && copier.methods.count)
            read_disassembly(&copier, &piece);
        else
            pass_on(&copier, piece.text);
    }
    matcher_end_class(matcher);
    release_held(&copier, nullptr);

    spool_release(&copier.held);
    free(copier.methods.items);
    listing_release(&copier.listing);
    buffer_release(&copier.scratch);
}
