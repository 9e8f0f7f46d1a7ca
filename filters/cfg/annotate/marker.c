#include "filters/cfg/annotate/marker.h"

#include "common/io/output.h"
#include "filters/cfg/annotate/annotation.h"

/* The samples at one offset. */
struct spot {
    bool has_landed;
    uint64_t counts[]; /* by column */
};

static void add_sample(struct marker *marker, const struct profile_sample *sample)
{
    size_t size = sizeof(struct spot) + marker->kept->count * sizeof(uint64_t);
    struct spot *spot = map_get(&marker->by_offset, MAP_KEY(sample->offset), size, NULL);

    spot->counts[sample->event->column] += sample->count;
    marker->sums.items[sample->event->column] += sample->count;
}

static void add_flag(struct buffer *out, struct text flag)
{
    buffer_add(out, TEXT(" \""));
    buffer_add(out, flag);
    buffer_add_byte(out, '"');
}

static void add_share_flags(struct buffer *out, const struct marker *marker, const uint64_t *parts)
{
    for (size_t i = 0; i < marker->kept->count; i++) {
        buffer_add(out, TEXT(" \""));
        annotation_add_share(out, marker->kept->names[i], parts[i], marker->sums.items[i]);
        buffer_add_byte(out, '"');
    }
}

/* Lines are padded to what the largest counts would take. */
static void measure(struct marker *marker)
{
    struct buffer *scratch = &marker->scratch;

    marker->count_width = 0;
    for (size_t i = 0; i < marker->kept->count; i++) {
        uint64_t largest = 0;
        MAP_FOR_EACH (struct spot, spot, &marker->by_offset)
            largest = MAX(largest, spot->counts[i]);
        scratch->length = 0;
        annotation_add_count(scratch, marker->kept->names[i], largest, marker->sums.items[i], 0);
        marker->count_width = MAX(marker->count_width, scratch->length);
    }
    scratch->length = 0;
    add_share_flags(scratch, marker, marker->sums.items);
    add_flag(scratch, text_from(HEAT_FLAGS[1]));
    marker->shares_width = scratch->length;
}

void marker_weigh(struct marker *marker, const struct claim *claims)
{
    map_release(&marker->by_offset);
    ARRAY_RESERVE(&marker->sums, 2 * marker->kept->count);
    memset(marker->sums.items, 0, marker->kept->count * sizeof(uint64_t));
    for (const struct claim *claim = claims; claim; claim = claim->next_won)
        FOR_EACH_SAMPLE (sample, claim->symbol)
            if (sample->event->is_kept)
                add_sample(marker, sample);
    measure(marker);
}

void marker_write_name(struct marker *marker, struct text name)
{
    const struct kept_events *kept = marker->kept;
    struct buffer *out = output_buffer();

    buffer_add(out, TEXT("  name \"["));
    for (size_t i = 0; i < kept->count; i++) {
        annotation_add_share(out, kept->names[i], marker->sums.items[i],
                             (uint64_t)kept->events[i]->totals[CODE_COMPILED]);
        buffer_add(out, i + 1 < kept->count ? TEXT(", ") : TEXT("] "));
    }
    buffer_add(out, name);
    buffer_add_byte(out, '"');
}

/* Finds the spot of each of the block's instructions, and returns their sums by column. */
static const uint64_t *weigh_block(struct marker *marker, const struct instruction *instruction,
                                   size_t count)
{
    const struct kept_events *kept = marker->kept;
    uint64_t *sums = memset(marker->sums.items + kept->count, 0, kept->count * sizeof *sums);

    for (marker->spots.count = 0; count--; instruction++) {
        struct spot *spot = map_find(&marker->by_offset, MAP_KEY(instruction->offset));
        /* An offset that is listed twice must not count twice. */
        *ARRAY_PUSH(&marker->spots) = spot = spot && !spot->has_landed ? spot : NULL;
        if (!spot)
            continue;
        spot->has_landed = marker->has_landed = true;
        for (size_t i = 0; i < kept->count; i++)
            sums[i] += spot->counts[i];
    }
    marker->landed += sums[kept->primary];
    return sums;
}

static void add_flags(struct buffer *out, const struct marker *marker, const uint64_t *sums,
                      struct text old_flags)
{
    size_t primary = marker->kept->primary;
    const char *heat =
        HEAT_FLAGS[annotation_heat((double)sums[primary], (double)marker->sums.items[primary])];

    buffer_add(out, TEXT("    flags"));
    size_t start = out->length;
    add_share_flags(out, marker, sums);
    if (heat)
        add_flag(out, text_from(heat));
    size_t width = out->length - start;
    for (struct text flag; dump_take_item(&old_flags, &flag);)
        if (flag.length)
            add_flag(out, flag);
    buffer_add_repeated(out, ' ', marker->shares_width - width);
}

static void add_code(struct buffer *out, const struct marker *marker, const struct spot *spot,
                     struct text code)
{
    if (!spot) {
        buffer_add_byte(out, ANNOTATION_NO_SAMPLE);
        buffer_add_repeated(out, ' ', marker->count_width);
        buffer_add(out, code);
        return;
    }
    for (size_t i = 0; i < marker->kept->count; i++) {
        if (i)
            buffer_add_byte(out, '\n');
        annotation_add_count(out, marker->kept->names[i], spot->counts[i], marker->sums.items[i],
                             marker->count_width);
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

void marker_write_pass(struct marker *marker, struct text pass, const struct listing *listing)
{
    struct buffer *out = output_buffer();

    for (size_t i = 0; i < listing->blocks.count; i++) {
        const struct block *block = &listing->blocks.items[i];
        const struct instruction *code = &listing->instructions.items[block->first_instruction];
        size_t count = block->end_instruction - block->first_instruction;
        const uint64_t *sums = weigh_block(marker, code, count);
        if (block->flags_line.length) {
            skip_line(&pass, block->flags_line);
            add_flags(out, marker, sums, block->flags);
        }
        for (size_t j = 0; j < count; j++) {
            skip_line(&pass, code[j].line);
            add_code(out, marker, marker->spots.items[j], code[j].code);
        }
    }
    output_write(pass);
}

void marker_release(struct marker *marker)
{
    map_release(&marker->by_offset);
    free(marker->sums.items);
    free(marker->spots.items);
    buffer_release(&marker->scratch);
}
