#include "common/number/decimal.h"

#include <math.h>
#include <stdlib.h>

#include "tests/support/fuzz_harness.h"

void fuzz(struct text input)
{
    struct buffer text = {};
    struct decimal value, again;

    buffer_add(&text, input);
    if (!decimal_parse(buffer_text(&text), &value)) {
        fuzz_require(*decimal_explain(buffer_text(&text)), "a refusal has a reason");
        buffer_release(&text);
        return;
    }
    double ours = decimal_to_double(value), theirs = strtod(buffer_string(&text), nullptr);
    fuzz_require(fabs(ours - theirs) <= 1e-18 + 1e-15 * fabs(theirs), "it is what strtod reads");

    text.length = 0;
    decimal_format(&text, value);
    fuzz_require(decimal_parse(buffer_text(&text), &again) && decimal_compare(value, again) == 0,
                 "what is written reads back the same");
    fuzz_require(ours == strtod(buffer_string(&text), nullptr), "its double is the nearest");
    buffer_release(&text);
}
