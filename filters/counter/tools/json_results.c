#include "filters/counter/tools/json_results.h"

static const struct json_key NO_KEYS[] = {{.length = 0}};

static void read_list(struct json_results *results, struct json *json)
{
    for (bool started = json_begin_array(json); json_next_item(json, &started); json_forget(json)) {
        json_peek(json);
        results->line = results->benchmark.reading->input->line = json->line;
        results->problem = nullptr;
        benchmark_clear_parameters(&results->benchmark);
        results->read_result(results, json);
    }
}

static void read_wrapped_list(struct json_results *results, struct json *json)
{
    struct json_object object = json_begin_object(json, NO_KEYS);
    bool has_list = false;

    while (json_next_member(json, &object) != JSON_END) {
        bool is_list = text_equals(object.other_key, text_from(results->list_key));
        if (is_list)
            read_list(results, json);
        else
            json_skip_large(json);
        has_list |= is_list;
    }
    if (!has_list && !json->problem)
        diag_die_at(results->benchmark.reading->input->name, json->line,
                    "the document that ends here has no '%s'; is it another tool's?",
                    results->list_key);
}

void json_results_read(struct json_results *results, struct reading *reading)
{
    struct json_document document;
    const char *lack = nullptr;

    benchmark_init(&results->benchmark, reading);
    json_document_open(&document, reading->input);
    for (; json_document_next(&document); lack = results->lack)
        (results->list_key ? read_wrapped_list : read_list)(results, &document.json);
    json_document_check(&document);
    json_document_close(&document);
    benchmark_finish(&results->benchmark, lack);
}

struct text json_results_label(struct json_results *results, struct text text)
{
    if (!text_has(text, '\0'))
        return text;
    results->problem = "a name or a parameter holds a NUL";
    return TEXT("");
}

void json_results_read_name(struct json_results *results, struct json *json)
{
    benchmark_set_name(&results->benchmark, json_results_label(results, json_read_string(json)));
}

void json_results_read_parameters(struct json_results *results, struct json *json)
{
    if (json_take_null(json))
        return;
    for (struct json_object object = json_begin_object(json, NO_KEYS);
         json_next_member(json, &object) != JSON_END;) {
        struct text value =
            json_number_is_next(json) ? json_read_number(json) : json_read_string(json);
        benchmark_add_parameter(&results->benchmark, json_results_label(results, object.other_key),
                                json_results_label(results, value));
    }
}

struct text json_results_read_number(struct json *json)
{
    scaled value;

    if (json_number_is_next(json))
        return json_read_number(json);
    if (!json_take_null(json) && !json_take_non_finite(json) &&
        (json_peek(json) != '"' || !value_parse(json_read_string(json), &value) ||
         value != VALUE_MISSING))
        json_fail(json, "expected a number");
    return TEXT("");
}

scaled json_results_value(struct json_results *results, struct text number, int shift)
{
    scaled value = value_of(number, shift);

    if (value == VALUE_LIMIT)
        results->problem = JSON_RESULTS_TOO_LARGE;
    return value;
}

bool json_results_check(struct json_results *results, const struct json *json,
                        struct json_object object, uint32_t needed_keys)
{
    uint32_t lacking = needed_keys & ~object.seen;
    struct buffer problem = {};

    if (json->problem || (!lacking && !results->problem))
        return !json->problem;
    if (lacking)
        buffer_printf(&problem, "the result has no '%.*s'",
                      TEXT_SHOWN(json_key_name(&object.keys[__builtin_ctz(lacking)])));
    benchmark_reject(&results->benchmark, results->line, false,
                     lacking ? buffer_string(&problem) : results->problem);
    buffer_release(&problem);
    return false;
}
