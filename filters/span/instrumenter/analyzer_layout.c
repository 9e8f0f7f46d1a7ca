#include "filters/span/instrumenter/analyzer_layout.h"

#include <math.h>

#include "common/io/output.h"
#include "common/number/format.h"

static void add_duration(struct buffer *out, const char *label, int128 nanoseconds)
{
    static const char *const units[] = {"ns", "µs", "ms", "s"};
    size_t unit = 0;

    while (unit + 1 < COUNT_OF(units) && nanoseconds >= POWERS_OF_TEN[3 * (unit + 1)])
        unit++;
    uint64_t step = POWERS_OF_TEN[3 * unit], rest = (uint64_t)(nanoseconds % step) * 100;
    int128 hundredths = nanoseconds / step * 100 + rest / step;
    hundredths += 2 * (rest % step) + (uint64_t)(hundredths & 1) > step;

    buffer_add_string(out, label);
    format_fixed(out, hundredths, 2);
    buffer_add_string(out, units[unit]);
}

static void add_human(struct buffer *out, const char *label, double value)
{
    static const char *const suffixes[] = {"", "K", "M", "G", "T", "P", "E", "Z", "Y"};
    size_t suffix = 0;

    buffer_add_string(out, label);
    if (!isfinite(value)) {
        buffer_add_string(out, isnan(value) ? "NaN" : "inf");
        return;
    }
    for (; fabs(value) >= 1000 && suffix + 1 < COUNT_OF(suffixes); suffix++)
        value /= 1000;
    format_double(out, value, 2);
    buffer_add_byte(out, ' ');
    buffer_add_string(out, suffixes[suffix]);
}

static double counter_sum(const struct group *group, size_t counter)
{
    return (double)group->counters.items[counter];
}

static void add_list(struct buffer *out, const char *label, const struct group *group,
                     double (*figure_of)(const struct group *, size_t))
{
    buffer_add_string(out, label);
    for (size_t i = 0; i < group->counters.count; i++) {
        add_human(out, i ? ", \"" : "\"", figure_of(group, i));
        buffer_add_byte(out, '"');
    }
    buffer_add(out, TEXT("] "));
}

static void add_group(struct buffer *out, const struct group *group)
{
    buffer_add(out, TEXT("Span ["));
    buffer_add(out, group->meta.texts[META_FILE]);
    if (group->meta.has_line) {
        buffer_add_byte(out, ':');
        format_unsigned(out, group->meta.line);
    }
    buffer_add(out, TEXT("] "));
    buffer_add(out, group->meta.texts[META_NAME]);
    buffer_add(out, TEXT("\n\t\t=> Count: "));
    format_unsigned(out, group->spans);
    buffer_add_byte(out, '/');
    format_signed(out, group->enters);
    add_duration(out, " Time: ", group->wall_ns);
    add_duration(out, " User time: ", group->cpu_ns);
    add_list(out, " | Counters: [", group, counter_sum);
    add_list(out, "Ratios: [", group, group_counter_rate);
    if (group->first.count) {
        buffer_printf(out, "MAP Ratio: %.0f / %.0f", parameter_mean(&group->second),
                      parameter_mean(&group->first));
        add_human(out, " MAX: ", (double)group->first.max);
    }
    add_human(out, "\n\t\t MMEM: ", (double)group->memory.max);
    add_human(out, " MOWN: ", (double)group->memory.max_own);
    add_human(out, "\n\t\t CMEM: ", (double)group->memory.current);
    add_human(out, " CITEMS: ", (double)group->memory.current_items);
    buffer_add_byte(out, '\n');
}

void analyzer_layout_print(const struct span_groups *groups)
{
    struct group **sorted = map_sorted(&groups->by_meta, group_compare_meta);

    for (size_t i = 0; i < map_count(&groups->by_meta); i++) {
        add_group(output_buffer(), sorted[i]);
        output_drain();
    }
    free(sorted);
}
