/*
 * A meta object repeats byte for byte, so its spelling finds its group without being parsed. Lines
 * are read in batches, since with many groups most of the time would go to waiting for memory.
 */
#include "filters/span/instrumenter/span_file.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { BATCH = 32, SPARE_SPELLINGS_BYTES = 2 << 20 };

struct skimmed_line {
    struct text text;
    uint64_t number;
    struct span_record span;
    size_t spelling_length; /* 0 if the line could not be skimmed */
    XXH128_hash_t spelling; /* a hash, which takes a tenth of the text's memory */
};

struct span_file {
    struct input *input;
    struct span_groups *groups;
    struct bad_records *bad_records;
    struct map groups_by_spelling;
    struct skimmed_line lines[BATCH];
    size_t count;
    void *places[BATCH]; /* where the groups of their spellings are kept, once they are known */
};

/* Takes only lines that are at hand together, since a read would move the earlier ones. */
static bool skim_lines(struct span_file *file)
{
    struct input *input = file->input;

    file->count = 0;
    while (file->count < BATCH && (!file->count || input->next < input->end)) {
        struct skimmed_line *line = &file->lines[file->count];

        if (!input_next_line(input, &line->text))
            break;
        if (!text_trim_start(line->text).length)
            continue;
        line->number = input->line;
        line->spelling_length =
            span_record_skim(&line->span, line->text) ? line->span.meta_spelling.length : 0;
        line->spelling = XXH3_128bits(line->span.meta_spelling.data, line->spelling_length);
        file->count++;
    }
    return file->count;
}

/*
 * One group may have any number of spellings, so their cache is dropped when it outgrows the
 * groups.
 */
static void look_up_groups(struct span_file *file)
{
    struct map *spellings = &file->groups_by_spelling;
    struct text keys[BATCH];
    struct group *known[BATCH];
    size_t known_count = 0;

    if (spellings->arena.size > SPARE_SPELLINGS_BYTES + file->groups->by_meta.arena.size)
        map_release(spellings);
    for (size_t i = 0; i < file->count; i++)
        keys[i] = MAP_KEY(file->lines[i].spelling);
    map_get_batch(spellings, keys, file->count, sizeof(struct group *), file->places);
    for (size_t i = 0; i < file->count; i++)
        if ((known[known_count] = *(struct group **)file->places[i]))
            known_count++;
    span_groups_prefetch(known, known_count);
}

/* Returns the line's group, or null if it is malformed. */
static struct group *parse_line(struct span_file *file, struct skimmed_line *line)
{
    const struct json *json = &line->span.json;
    const char *hint =
        file->bad_records->good_count ? "" : "; a file must be instrumenter's or a Chrome trace";

    if (span_record_parse(&line->span, line->text))
        return span_groups_find(file->groups, &line->span.meta);
    if (json->is_past_limit)
        diag_die_at(file->input->name, line->number, "%s", json->problem);
    bad_records_reject(file->bad_records, file->input, line->number, "%s, at byte %zu%s",
                       json->problem, json->problem_column, hint);
    return nullptr;
}

static void add_line(struct span_file *file, size_t index)
{
    struct span_groups *groups = file->groups;
    struct skimmed_line *line = &file->lines[index];
    struct group **kept = file->places[index], *group = *kept;

    if (!group) {
        if (!(group = parse_line(file, line)))
            return;
        if (line->span.meta_spelling.length == line->spelling_length)
            *kept = group;
    }
    if (!span_groups_add(groups, group, &line->span))
        diag_die_at(file->input->name, line->number, "a sum passes 128 bits");
    if (span_groups_are_too_wide(groups))
        diag_die_at(file->input->name, line->number,
                    "there are more counters and parameter names than the limit of 4,096");
    file->bad_records->good_count++;
}

void span_file_read(struct input *input, struct span_groups *groups,
                    struct bad_records *bad_records)
{
    struct span_file file = {input, groups, bad_records};

    while (skim_lines(&file)) {
        look_up_groups(&file);
        for (size_t i = 0; i < file.count; i++)
            add_line(&file, i);
    }
    for (size_t i = 0; i < BATCH; i++)
        span_record_release(&file.lines[i].span);
    map_release(&file.groups_by_spelling);
}
