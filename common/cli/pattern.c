#include "common/cli/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "common/base/memory.h"
#include "common/io/diag.h"

enum { STEP_LIMIT = 10 * 1000 * 1000, HEAP_LIMIT_KIB = 256 * 1024, NAME_OFFSET = 2 };

struct pattern {
    const char *option;
    pcre2_code *code;
    pcre2_match_context *limits;
    pcre2_match_data *match;
    struct text subject;
    unsigned set_groups;
    /* Each entry is a group's number in two bytes, and then its name. */
    const unsigned char *names;
    uint32_t name_count, name_size;
};

struct error_text {
    PCRE2_UCHAR bytes[128];
};

static const char *describe(int error, struct error_text *text)
{
    if (error == PCRE2_ERROR_HEAP_FAILED || error == PCRE2_ERROR_NOMEMORY)
        memory_die();
    pcre2_get_error_message(error, text->bytes, sizeof text->bytes);
    return (const char *)text->bytes;
}

struct pattern *pattern_compile(const char *option, const char *expression)
{
    int error;
    size_t offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)expression, PCRE2_ZERO_TERMINATED, PCRE2_NEVER_UTF,
                                     &error, &offset, nullptr);
    if (!code)
        diag_die_usage("%s: %s at offset %zu of '%s'", option,
                       describe(error, &(struct error_text){}), offset, expression);
    /* Where there is no JIT, pcre2_match interprets. */
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);

    struct pattern *pattern = memory_new(1, sizeof *pattern);
    *pattern = (struct pattern){.option = option,
                                .code = code,
                                .limits = pcre2_match_context_create(nullptr),
                                .match = pcre2_match_data_create_from_pattern(code, nullptr)};
    if (!pattern->limits || !pattern->match)
        memory_die();
    pcre2_set_match_limit(pattern->limits, STEP_LIMIT);
    pcre2_set_heap_limit(pattern->limits, HEAP_LIMIT_KIB);
    pcre2_pattern_info(code, PCRE2_INFO_NAMETABLE, &pattern->names);
    pcre2_pattern_info(code, PCRE2_INFO_NAMECOUNT, &pattern->name_count);
    pcre2_pattern_info(code, PCRE2_INFO_NAMEENTRYSIZE, &pattern->name_size);
    return pattern;
}

/* Searches the subject. Given `rest`, it finds all matches, and puts what is left in there. */
static int search_with(struct pattern *pattern, struct buffer *rest, uint32_t options)
{
    PCRE2_SPTR subject = (PCRE2_SPTR)pattern->subject.data;
    size_t length = pattern->subject.length;

    if (!rest)
        return pcre2_match(pattern->code, subject, length, 0, options, pattern->match,
                           pattern->limits);
    rest->length = 0;
    PCRE2_UCHAR *room = (PCRE2_UCHAR *)buffer_reserve(rest, length + 1);
    rest->length = length + 1;
    return pcre2_substitute(pattern->code, subject, length, 0, options | PCRE2_SUBSTITUTE_GLOBAL,
                            pattern->match, pattern->limits, (PCRE2_SPTR) "", 0, room,
                            &rest->length);
}

static unsigned search(struct pattern *pattern, struct text subject, struct buffer *rest)
{
    pattern->subject = subject.data ? subject : TEXT("");
    int result = search_with(pattern, rest, 0);

    /* The JIT's small stack overflows on long subjects. */
    if (result == PCRE2_ERROR_JIT_STACKLIMIT)
        result = search_with(pattern, rest, PCRE2_NO_JIT);
    if (result < 0 && result != PCRE2_ERROR_NOMATCH)
        diag_die("%s: %s on '%.*s'; write a pattern that backtracks less", pattern->option,
                 describe(result, &(struct error_text){}), TEXT_SHOWN(subject));
    return result > 0 ? (unsigned)result : 0;
}

bool pattern_match(struct pattern *pattern, struct text subject)
{
    pattern->set_groups = search(pattern, subject, nullptr);
    return pattern->set_groups > 0;
}

bool pattern_remove(struct pattern *pattern, struct text subject, struct buffer *out)
{
    return search(pattern, subject, out) > 0;
}

struct text pattern_group(const struct pattern *pattern, unsigned number)
{
    if (number >= pattern->set_groups)
        return (struct text){};
    const size_t *ends = pcre2_get_ovector_pointer(pattern->match) + (size_t)2 * number;
    if (ends[0] == PCRE2_UNSET || ends[0] > ends[1])
        return (struct text){};
    return (struct text){pattern->subject.data + ends[0], ends[1] - ends[0]};
}

static const unsigned char *name_entry(const struct pattern *pattern, unsigned index)
{
    return pattern->names + (size_t)index * pattern->name_size;
}

const char *pattern_group_name(const struct pattern *pattern, unsigned index)
{
    return index < pattern->name_count ? (const char *)name_entry(pattern, index) + NAME_OFFSET
                                       : nullptr;
}

/* Under (?J) several groups share a name, and the first that is set counts. */
struct text pattern_named_group(const struct pattern *pattern, const char *name)
{
    struct text group = {};
    for (unsigned i = 0; i < pattern->name_count && !group.data; i++) {
        const unsigned char *entry = name_entry(pattern, i);
        if (strcmp(pattern_group_name(pattern, i), name) == 0)
            group = pattern_group(pattern, (unsigned)entry[0] << 8 | entry[1]);
    }
    return group;
}

void pattern_free(struct pattern *pattern)
{
    if (!pattern)
        return;
    pcre2_match_data_free(pattern->match);
    pcre2_match_context_free(pattern->limits);
    pcre2_code_free(pattern->code);
    free(pattern);
}
