#include "filters/rec/trace/record.h"

#include "common/base/memory.h"
#include "common/number/decimal.h"

enum { DEVICE_THREAD = -1, SAFE_DIGITS = 12 };
enum { SHORTEST_OPENING = 20, LONGEST_OPENING = 256, OPENINGS_BYTES = 8 << 20 };

#define KEYS "ENCWTS"
enum key { KEY_EVENT, KEY_NAME, KEY_CATEGORY, KEY_WORKER, KEY_THREAD, KEY_TIME, KEY_COUNT };

/* A record under way. Its name and category are in the reader's buffers. */
struct fields {
    bool has[KEY_COUNT];
    struct {
        int64_t kind, worker, thread, name_length;
    } numbers;
    int64_t time;
    size_t places;
    uint64_t first_line, last_line, time_line, problem_line;
};

/* An opening is a record's text up to its last line, the time. It is cached with its meaning. */
struct opening {
    struct action *action;
    uint64_t lines;
};

/* Only a record's first problem is kept. */
DIAG_PRINTF(4)
static void note_problem(struct record_reader *reader, struct fields *fields, uint64_t line,
                         const char *format, ...)
{
    va_list arguments;

    if (fields->problem_line)
        return;
    fields->problem_line = line;
    reader->problem.length = 0;
    va_start(arguments, format);
    buffer_vprintf(&reader->problem, format, arguments);
    va_end(arguments);
}

static const char *read_kind(struct text value, int64_t *kind)
{
    const struct text names[] = {[SET_STATE] = TEXT("SetState"),
                                 [PUSH_STATE] = TEXT("PushState"),
                                 [POP_STATE] = TEXT("PopState"),
                                 [PROG_EVENT] = TEXT("ProgEvent")};

    for (*kind = 0; *kind < (int64_t)COUNT_OF(names); ++*kind)
        if (text_equals(value, names[*kind]))
            return nullptr;
    return "is not SetState, PushState, PopState or ProgEvent";
}

/* Reads a time as StarPU writes them, and returns where it ends; or null for any other kind. */
INLINE const char *read_plain_time(const char *at, int64_t *time, size_t *places)
{
    uint64_t whole, fraction = 0;
    size_t digits = number_read_sixteen(at, &whole);

    at += digits;
    *places = 0;
    if (*at == '.') {
        *places = number_read_eight(at + 1, &fraction);
        at += 1 + *places;
    }
    if (digits - 1 >= SAFE_DIGITS || *places > MILLISECOND_PLACES)
        return nullptr;
    *time = (int64_t)(whole * POWERS_OF_TEN[MILLISECOND_PLACES] +
                      fraction * POWERS_OF_TEN[MILLISECOND_PLACES - *places]);
    return at;
}

static const char *read_time(struct text value, struct fields *fields)
{
    struct decimal milliseconds;

    if (read_plain_time(value.data, &fields->time, &fields->places) == text_end(value))
        return nullptr;
    if (!decimal_parse(value, &milliseconds))
        return decimal_explain(value);
    const char *point = memchr(value.data, '.', value.length);
    fields->places = point ? (size_t)(text_end(value) - point - 1) : 0;

    int128 time = decimal_scale(milliseconds, MILLISECOND_PLACES);
    fields->time = (int64_t)time;
    return time <= DAWN || time >= NEVER ? "is past the limit of 2^63 nanoseconds" : nullptr;
}

/* Returns what is wrong with the value, or null. */
static const char *read_value(struct record_reader *reader, struct fields *fields, enum key key,
                              struct text value)
{
    switch (key) {
    case KEY_EVENT:
        return read_kind(value, &fields->numbers.kind);
    case KEY_NAME:
    case KEY_CATEGORY:
        buffer_set(key == KEY_NAME ? &reader->name : &reader->type, value);
        return nullptr;
    case KEY_WORKER:
        return number_parse_signed(value, &fields->numbers.worker) ? nullptr : "is not an integer";
    case KEY_THREAD:
        return number_parse_signed(value, &fields->numbers.thread) ? nullptr : "is not an integer";
    default:
        fields->time_line = fields->last_line;
        return read_time(value, fields);
    }
}

static enum key find_key(struct text name)
{
    enum key key = name.length == 1 ? 0 : KEY_COUNT;
    while (key < KEY_COUNT && KEYS[key] != *name.data)
        key++;
    return key;
}

static void read_field(struct record_reader *reader, struct fields *fields, struct text line)
{
    const char *colon = scan_until_either(line, ':', ':');
    if (colon == text_end(line)) {
        note_problem(reader, fields, fields->last_line, "expected 'KEY: value', not '%.*s'",
                     TEXT_SHOWN(line));
        return;
    }
    enum key key = find_key(text_trim_end(text_between(line.data, colon)));
    if (key == KEY_COUNT)
        return;
    if (fields->has[key])
        note_problem(reader, fields, fields->last_line,
                     "a record has %c twice; is a blank line missing?", KEYS[key]);
    fields->has[key] = true;

    struct text value = text_between(colon + 1, text_end(line));
    if (key == KEY_NAME)
        text_drop_prefix(&value, TEXT(" "));
    else
        value = text_trim_start(value);
    const char *problem = read_value(reader, fields, key, value);
    if (problem)
        note_problem(reader, fields, fields->last_line, "%c '%.*s' %s", KEYS[key],
                     TEXT_SHOWN(value), problem);
}

/* Reads up to the blank line after a record. Returns false if no record is left. */
static bool read_fields(struct record_reader *reader, struct fields *fields)
{
    reader->name.length = reader->type.length = 0;
    for (struct text line; input_next_line(reader->input, &line);) {
        line = text_trim(line);
        if (!line.length && fields->first_line)
            break;
        if (!line.length || *line.data == '#')
            continue;
        fields->last_line = reader->input->line;
        if (!fields->first_line)
            fields->first_line = fields->last_line;
        read_field(reader, fields, line);
    }
    return fields->first_line;
}

static void check_whole(struct record_reader *reader, struct fields *fields, bool is_cut)
{
    for (enum key key = 0; key < KEY_COUNT; key++) {
        bool optional =
            key == KEY_CATEGORY || (key == KEY_NAME && fields->numbers.kind == POP_STATE);
        if (!fields->has[key] && !optional)
            note_problem(reader, fields, fields->first_line, "a record has no %c%s", KEYS[key],
                         reader->bad_records->good_count
                             ? ""
                             : "; is this the trace.rec of starpu_fxt_tool?");
    }
    if (is_cut && fields->time_line == fields->last_line && fields->places < MILLISECOND_PLACES &&
        reader->last_places == MILLISECOND_PLACES)
        note_problem(reader, fields, fields->time_line, "S has lost decimals");
}

static enum effect effect_of_event(struct text name)
{
    if (text_equals(name, TEXT("start_profiling")))
        return STARTS_PROFILING;
    return text_equals(name, TEXT("stop_profiling")) ? STOPS_PROFILING : NO_EFFECT;
}

static enum effect effect_of(const struct action *action)
{
    bool is_device = action->thread == DEVICE_THREAD;

    if (action->kind == PROG_EVENT)
        return effect_of_event(action->name);
    if (action->kind != SET_STATE)
        return NO_EFFECT;
    if (!action->type.length)
        return ENDS_ALL;
    if (text_equals(action->type, TEXT("Task")))
        return is_device ? STARTS_TASK : REPLACES_TASK;
    if (text_equals(action->type, TEXT("Other")) && is_device)
        return ENDS_TASK;
    bool initializes = action->worker >= 0 && text_equals(action->name, TEXT("Initializing")) &&
                       text_equals(action->type, TEXT("Runtime"));
    return initializes ? INITIALIZES : NO_EFFECT;
}

static struct action *intern_action(struct record_reader *reader, struct fields *fields)
{
    struct text name = buffer_text(&reader->name);
    bool added;

    if (fields->numbers.kind == PROG_EVENT && !reader->names_events && !effect_of_event(name))
        name.length = 0;
    fields->numbers.name_length = (int64_t)name.length;
    buffer_set(&reader->key, MAP_KEY(fields->numbers));
    buffer_add(&reader->key, name);
    buffer_add(&reader->key, buffer_text(&reader->type));
    struct action *action =
        map_get(&reader->actions, buffer_text(&reader->key), sizeof *action, &added);
    if (!added)
        return action;

    struct text texts = text_after(map_key(action), sizeof fields->numbers);
    *action = (struct action){.kind = (enum record_kind)fields->numbers.kind,
                              .worker = MAX(fields->numbers.worker, NO_WORKER),
                              .thread = fields->numbers.thread,
                              .name = {texts.data, name.length},
                              .type = text_after(texts, name.length)};
    action->effect = effect_of(action);
    /* On a CPU worker this marks a task's end, and the runtime is at work, not idle. */
    if (text_equals(action->name, TEXT("Overhead")) && text_equals(action->type, TEXT("Other")))
        action->type = arena_copy(&reader->actions.arena, TEXT("Runtime"));
    return action;
}

enum outcome { GOOD, BAD, NONE_LEFT };

[[gnu::noinline]] static enum outcome read_line_by_line(struct record_reader *reader,
                                                        struct record *record)
{
    struct fields fields = {};

    if (!read_fields(reader, &fields))
        return NONE_LEFT;
    bool is_cut = input_is_cut(reader->input) && fields.last_line == reader->input->line;
    check_whole(reader, &fields, is_cut);
    if (fields.problem_line) {
        bad_records_reject_at(reader->bad_records, reader->input->name, fields.problem_line, is_cut,
                              "%s", buffer_string(&reader->problem));
        return BAD;
    }
    reader->last_places = fields.places;
    reader->cut_line = is_cut ? fields.time_line : 0;
    *record = (struct record){fields.time, intern_action(reader, &fields), fields.time_line};
    return GOOD;
}

/* A guess at the last line of the record that `text` starts with. It is empty if none is near. */
static inline struct text find_last_line(struct text text)
{
    for (size_t at = SHORTEST_OPENING; at < MIN(text.length, LONGEST_OPENING); at += 32) {
        uint64_t newlines = scan_mask64(text.data + at, '\n'), ends = newlines & newlines >> 1;
        if (!ends)
            continue;
        size_t end = at + (size_t)__builtin_ctzll(ends);
        uint64_t earlier = newlines & (ends - 1) & ~ends;
        if (earlier && end + 1 < text.length)
            return text_between(text.data + at + 64 - __builtin_clzll(earlier), text.data + end);
        break;
    }
    return (struct text){};
}

/* Reads the record that `opening` starts, and remembers what that meant. */
[[gnu::noinline]] static enum outcome learn_opening(struct record_reader *reader,
                                                    struct text opening, struct record *record)
{
    uint64_t lines = scan_count(opening, '\n'), time_line = reader->input->line + lines + 1;

    buffer_set(&reader->opening, opening);
    enum outcome outcome = read_line_by_line(reader, record);
    if (outcome != GOOD || record->line != time_line ||
        reader->openings.arena.size > OPENINGS_BYTES)
        return outcome;
    struct opening *known =
        map_get(&reader->openings, buffer_text(&reader->opening), sizeof *known, nullptr);
    *known = (struct opening){record->action, lines};
    return GOOD;
}

/* A trace has few distinct openings, so most records cost one look-up and one number. */
static inline enum outcome read_record(struct record_reader *reader, struct record *record)
{
    struct input *input = reader->input;
    struct text text = input_peek(input);
    struct text last = find_last_line(text), time = last;
    size_t places;

    if (!text_drop_prefix(&time, TEXT("S: ")) ||
        read_plain_time(time.data, &record->time, &places) != text_end(time))
        return read_line_by_line(reader, record);

    struct text opening = text_between(text.data, last.data);
    const struct opening *known = map_find(&reader->openings, opening);
    if (!known)
        return learn_opening(reader, opening, record);
    input_take(input, text_end(last) + 2, known->lines + 2);
    record->action = known->action;
    record->line = input->line - 1;
    reader->last_places = places;
    return GOOD;
}

size_t record_read(struct record_reader *reader, struct record *records, size_t room)
{
    size_t count = 0;

    for (enum outcome outcome = GOOD; count < room && outcome != NONE_LEFT;) {
        outcome = read_record(reader, &records[count]);
        count += outcome == GOOD;
        reader->bad_records->good_count += outcome == GOOD;
    }
    return count;
}

void record_reader_release(struct record_reader *reader)
{
    map_release(&reader->actions);
    map_release(&reader->openings);
    buffer_release(&reader->name);
    buffer_release(&reader->type);
    buffer_release(&reader->key);
    buffer_release(&reader->opening);
    buffer_release(&reader->problem);
}
