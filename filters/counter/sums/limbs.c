#include "filters/counter/sums/limbs.h"

#include "common/base/memory.h"
#include "common/number/decimal.h"
#include "common/number/format.h"

static bool is_negative(const mp_limb_t *limbs, size_t count)
{
    return limbs[count - 1] >> 63;
}

mpz_srcptr limbs_view(struct limbs_view *view, const mp_limb_t *limbs, size_t count)
{
    bool negative = is_negative(limbs, count);
    int size = 0;

    if (negative)
        mpn_neg(view->magnitude, limbs, (mp_size_t)count);
    for (size_t i = 0; i < count; i++)
        if (negative ? view->magnitude[i] : (view->magnitude[i] = limbs[i]))
            size = (int)i + 1;
    mpz_t number = MPZ_ROINIT_N(view->magnitude, negative ? -size : size);
    *view->number = *number;
    return view->number;
}

mpz_srcptr limbs_view_wide(struct limbs_view *view, int128 value)
{
    return limbs_view(view, (mp_limb_t[]){(mp_limb_t)value, (mp_limb_t)(value >> 64)}, 2);
}

/* Shifts in up to 19 decimal digits. Returns false on overflow. */
static bool append_digits(mp_limb_t *limbs, size_t count, uint64_t digits, size_t digit_count)
{
    for (size_t i = 0; i < count; i++) {
        uint128 product = (uint128)limbs[i] * POWERS_OF_TEN[digit_count] + digits;
        limbs[i] = (mp_limb_t)product;
        digits = (uint64_t)(product >> 64);
    }
    return !digits && !is_negative(limbs, count);
}

/* Takes the digits that start `rest`, and returns how many. On overflow some digits are left. */
static size_t take_digits(struct text *rest, mp_limb_t *limbs, size_t count)
{
    size_t total = 0, taken;

    do {
        uint64_t digits;
        taken = decimal_read_digits(*rest, &digits);
        if (!append_digits(limbs, count, digits, taken))
            break;
        *rest = text_after(*rest, taken);
        total += taken;
    } while (taken == NUMBER_SAFE_DIGITS);
    return total;
}

bool limbs_parse(struct text text, unsigned places, mp_limb_t *limbs, size_t count)
{
    bool negative = text_drop_prefix(&text, TEXT("-"));
    size_t written_places = 0;

    if (!negative)
        text_drop_prefix(&text, TEXT("+"));
    memset(limbs, 0, count * sizeof *limbs);
    size_t whole_digits = take_digits(&text, limbs, count);
    if (text_drop_prefix(&text, TEXT("."))) {
        while (text.length > places && text_drop_suffix(&text, TEXT("0")))
            continue;
        written_places = take_digits(&text, limbs, count);
    }
    if (text.length || whole_digits + written_places == 0 || written_places > places)
        return false;
    for (size_t left = places - written_places; left; left -= MIN(left, NUMBER_SAFE_DIGITS))
        if (!append_digits(limbs, count, 0, MIN(left, NUMBER_SAFE_DIGITS)))
            return false;
    if (negative)
        mpn_neg(limbs, limbs, (mp_size_t)count);
    return true;
}

/* Divides a magnitude by 10^18, and returns the remainder. */
static uint64_t take_group(mp_limb_t *limbs, size_t *size)
{
    uint64_t rest = 0;

    if (*size && limbs[*size - 1] < DECIMAL_ONE)
        rest = limbs[--*size];
    for (size_t i = *size; i--;) {
        uint64_t quotient = (uint64_t)(((uint128)rest << 64 | limbs[i]) / DECIMAL_ONE);
        rest = limbs[i] - quotient * DECIMAL_ONE;
        limbs[i] = quotient;
    }
    return rest;
}

/* Appends 18 digits: a fraction whose point falls on the byte before, which is then put back. */
static void add_group(struct buffer *out, uint64_t digits)
{
    size_t before = --out->length;
    char byte = out->data[before];

    format_fraction(out, digits, DECIMAL_PLACES);
    out->data[before] = byte;
}

void limbs_format(struct buffer *out, const mp_limb_t *limbs, size_t count, unsigned places)
{
    struct limbs_view view;
    mpz_srcptr number = limbs_view(&view, limbs, count);
    size_t size = mpz_size(number), point = places / DECIMAL_PLACES, top = 0, bottom = 0;
    uint64_t groups[MOST_LIMBS + 1];

    if (mpz_sgn(number) < 0)
        buffer_add_byte(out, '-');
    while (size || top <= point)
        groups[top++] = take_group(view.magnitude, &size);
    while (bottom < point && !groups[bottom])
        bottom++;
    format_unsigned(out, groups[--top]);
    while (top-- > bottom) {
        if (top + 1 == point)
            format_fraction(out, groups[top], DECIMAL_PLACES);
        else
            add_group(out, groups[top]);
    }
    if (bottom < point)
        format_drop_zeros(out);
}
