#include "filters/cfg/annotate/annotation_writer.h"

#include "filters/cfg/annotate/dump_output.h"
#include "filters/cfg/dump/annotation.h"

/* The samples at one offset. */
struct spot {
    bool has_landed;
    uint64_t counts[]; /* by column */
};

static void add_sample(struct annotation_writer *writer, const struct profile_sample *sample)
{
    size_t size = sizeof(struct spot) + writer->kept->count * sizeof(uint64_t);
    struct spot *spot = map_get(&writer->by_offset, MAP_KEY(sample->offset), size, nullptr);

    spot->counts[sample->event->column] += sample->count;
    writer->sums.items[sample->event->column] += sample->count;
}

static void add_flag(struct buffer *out, struct text flag)
{
    buffer_add(out, TEXT(" \""));
    buffer_add(out, flag);
    buffer_add_byte(out, '"');
}

static void add_share_flags(struct buffer *out, const struct annotation_writer *writer,
                            const uint64_t *parts)
{
    for (size_t i = 0; i < writer->kept->count; i++) {
        buffer_add(out, TEXT(" \""));
        annotation_add_share(out, writer->kept->names[i], parts[i], writer->sums.items[i]);
        buffer_add_byte(out, '"');
    }
}

/* Finds the widths that lines are padded to, which are those of the largest counts. */
static void measure(struct annotation_writer *writer)
{
    struct buffer *scratch = &writer->scratch;

    writer->count_width = 0;
    for (size_t i = 0; i < writer->kept->count; i++) {
        uint64_t largest = 0;
        MAP_FOR_EACH (struct spot, spot, &writer->by_offset)
            largest = MAX(largest, spot->counts[i]);
        scratch->length = 0;
        annotation_add_count(scratch, writer->kept->names[i], largest, writer->sums.items[i], 0);
        writer->count_width = MAX(writer->count_width, scratch->length);
    }
    scratch->length = 0;
    add_share_flags(scratch, writer, writer->sums.items);
    add_flag(scratch, text_from(HEAT_FLAGS[1]));
    writer->shares_width = scratch->length;
}

void annotation_writer_begin_method(struct annotation_writer *writer,
                                    const struct candidate *method)
{
    const struct kept_events *kept = writer->kept;
    struct buffer *out = output_buffer();

    map_release(&writer->by_offset);
    ARRAY_RESERVE(&writer->sums, 2 * kept->count);
    memset(writer->sums.items, 0, kept->count * sizeof(uint64_t));
    for (const struct claim *claim = method->claims; claim; claim = claim->next_won)
        FOR_EACH_SAMPLE (sample, claim->symbol)
            if (sample->event->is_kept)
                add_sample(writer, sample);
    measure(writer);

    buffer_add(out, TEXT("  name \"["));
    for (size_t i = 0; i < kept->count; i++) {
        annotation_add_share(out, kept->names[i], writer->sums.items[i],
                             (uint64_t)kept->events[i]->totals[CODE_COMPILED]);
        buffer_add(out, i + 1 < kept->count ? TEXT(", ") : TEXT("] "));
    }
    buffer_add(out, method->name);
    buffer_add_byte(out, '"');
}

/* Finds the spot of each of the block's instructions, and returns their sums by column. */
static const uint64_t *weigh_block(struct annotation_writer *writer,
                                   const struct instruction *instruction, size_t count)
{
    const struct kept_events *kept = writer->kept;
    uint64_t *sums = memset(writer->sums.items + kept->count, 0, kept->count * sizeof *sums);

    for (writer->spots.count = 0; count--; instruction++) {
        struct spot *spot = map_find(&writer->by_offset, MAP_KEY(instruction->offset));
        /* An offset that is listed twice must not count twice. */
        *ARRAY_PUSH(&writer->spots) = spot = spot && !spot->has_landed ? spot : nullptr;
        if (!spot)
            continue;
        spot->has_landed = writer->has_landed = true;
        for (size_t i = 0; i < kept->count; i++)
            sums[i] += spot->counts[i];
    }
    writer->landed += sums[kept->primary];
    return sums;
}

static void add_flags(struct buffer *out, const struct annotation_writer *writer,
                      const uint64_t *sums, struct text old_flags)
{
    size_t primary = writer->kept->primary;
    const char *heat =
        HEAT_FLAGS[annotation_heat((double)sums[primary], (double)writer->sums.items[primary])];

    buffer_add(out, TEXT("    flags"));
    size_t start = out->length;
    add_share_flags(out, writer, sums);
    if (heat)
        add_flag(out, text_from(heat));
    size_t width = out->length - start;
    for (struct text flag; dump_take_item(&old_flags, &flag);)
        if (flag.length)
            add_flag(out, flag);
    buffer_add_repeated(out, ' ', writer->shares_width - width);
}

static void add_code(struct buffer *out, const struct annotation_writer *writer,
                     const struct spot *spot, struct text code)
{
    if (!spot) {
        buffer_add_byte(out, ANNOTATION_NO_SAMPLE);
        buffer_add_repeated(out, ' ', writer->count_width);
        buffer_add(out, code);
        return;
    }
    for (size_t i = 0; i < writer->kept->count; i++) {
        if (i)
            buffer_add_byte(out, '\n');
        annotation_add_count(out, writer->kept->names[i], spot->counts[i], writer->sums.items[i],
                             writer->count_width);
        if (!i) {
            buffer_add_byte(out, ' ');
            buffer_add(out, code);
        }
    }
}

/* Copies what comes before `line`, and drops the line. */
static void skip_line(struct text *rest, struct text line)
{
    output_write(text_between(rest->data, line.data));
    *rest = text_between(text_end(line), text_end(*rest));
}

void annotation_writer_add_pass(struct annotation_writer *writer, struct text pass,
                                const struct listing *listing)
{
    struct buffer *out = output_buffer();

    for (size_t i = 0; i < listing->blocks.count; i++) {
        const struct block *block = &listing->blocks.items[i];
        const struct instruction *code = &listing->instructions.items[block->first_instruction];
        size_t count = block->end_instruction - block->first_instruction;
        const uint64_t *sums = weigh_block(writer, code, count);
        if (block->flags_line.length) {
            skip_line(&pass, block->flags_line);
            add_flags(out, writer, sums, block->flags);
        }
        for (size_t j = 0; j < count; j++) {
            skip_line(&pass, code[j].line);
            add_code(out, writer, writer->spots.items[j], code[j].code);
        }
    }
    dump_output_write(pass);
}

void annotation_writer_release(struct annotation_writer *writer)
{
    map_release(&writer->by_offset);
    free(writer->sums.items);
    free(writer->spots.items);
    buffer_release(&writer->scratch);
}
