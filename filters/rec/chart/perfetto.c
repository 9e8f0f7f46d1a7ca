#include "filters/rec/chart/perfetto.h"

#include "common/base/escape.h"
#include "common/io/output.h"
#include "common/number/format.h"

enum { MICROSECOND_PLACES = 3 };

#define OPENING "{\"displayTimeUnit\":\"ns\",\"traceEvents\":["

static struct buffer *begin_event(struct perfetto *perfetto)
{
    struct buffer *out = output_buffer();

    output_drain();
    buffer_add(out, perfetto->has_events ? TEXT(",\n{") : TEXT(OPENING "\n{"));
    perfetto->has_events = true;
    return out;
}

/* Viewers take process 0 for the kernel's, so ids start at 1. */
static int64_t process_of(struct perfetto *perfetto, int64_t rank)
{
    if (rank >= perfetto->ranks_named) {
        perfetto->ranks_named = rank + 1;
        buffer_printf(begin_event(perfetto),
                      "\"ph\":\"M\",\"pid\":%" PRId64
                      ",\"name\":\"process_name\",\"args\":{\"name\":\"rank %" PRId64 "\"}}",
                      rank + 1, rank);
    }
    return rank + 1;
}

static struct text *keep_scratch(struct perfetto *perfetto)
{
    struct text *user_data = arena_new(&perfetto->kept_texts, sizeof *user_data);
    *user_data = arena_copy(&perfetto->kept_texts, buffer_text(&perfetto->scratch));
    perfetto->scratch.length = 0;
    return user_data;
}

/* Names a lane, and returns the members that put an event on it. */
static struct text *introduce_lane(struct perfetto *perfetto, const struct timeline_lane *lane)
{
    bool is_worker = lane->worker != NO_WORKER;

    buffer_printf(&perfetto->scratch, "\"pid\":%" PRId64 ",\"tid\":%" PRIu64 ",",
                  process_of(perfetto, lane->rank), lane->number);
    struct text *place = keep_scratch(perfetto);
    buffer_printf(begin_event(perfetto),
                  "\"ph\":\"M\",%s\"name\":\"thread_name\",\"args\":{\"name\":\"%s %" PRId64 "\"}}",
                  place->data, is_worker ? "worker" : "thread",
                  is_worker ? lane->worker : lane->thread);
    buffer_printf(begin_event(perfetto),
                  "\"ph\":\"M\",%s\"name\":\"thread_sort_index\",\"args\":{\"sort_index\":%" PRId64
                  "}}",
                  place->data, is_worker ? MIN(lane->worker, INT32_MAX) : INT32_MAX);
    return place;
}

static void add_state(struct buffer *out, struct text type, struct text name)
{
    buffer_add(out, TEXT("\"cat\":"));
    escape_json(out, type);
    buffer_add(out, TEXT(",\"name\":"));
    escape_json(out, name);
    buffer_add(out, TEXT(",\"ts\":"));
}

static void write_interval(void *self, const struct interval *interval)
{
    struct perfetto *perfetto = self;
    struct action *action = interval->action;

    if (!interval->lane->user_data)
        interval->lane->user_data = introduce_lane(perfetto, interval->lane);
    if (!action->user_data) {
        add_state(&perfetto->scratch, action->type, action->name);
        action->user_data = keep_scratch(perfetto);
    }
    struct buffer *out = begin_event(perfetto);
    buffer_add(out, TEXT("\"ph\":\"X\","));
    buffer_add(out, *(struct text *)interval->lane->user_data);
    buffer_add(out, *(struct text *)action->user_data);
    format_fixed(out, interval->period.start, MICROSECOND_PLACES);
    buffer_add(out, TEXT(",\"dur\":"));
    format_fixed(out, interval->period.duration, MICROSECOND_PLACES);
    buffer_add_byte(out, '}');
}

static void write_instant(void *self, int64_t rank, const struct record *record)
{
    int64_t process = process_of(self, rank);
    struct buffer *out = begin_event(self);

    buffer_printf(out, "\"ph\":\"i\",\"s\":\"p\",\"pid\":%" PRId64 ",\"tid\":0,", process);
    add_state(out, TEXT("Program"), record->action->name);
    format_fixed(out, record->time, MICROSECOND_PLACES);
    buffer_add_byte(out, '}');
}

struct timeline_writer perfetto_writer(struct perfetto *perfetto)
{
    return (struct timeline_writer){perfetto, write_interval, write_instant};
}

void perfetto_finish(struct perfetto *perfetto)
{
    buffer_add(output_buffer(), perfetto->has_events ? TEXT("\n]}\n") : TEXT(OPENING "]}\n"));
    arena_release(&perfetto->kept_texts);
    buffer_release(&perfetto->scratch);
}
