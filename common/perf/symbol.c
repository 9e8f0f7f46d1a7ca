#include "common/perf/symbol.h"

#include "common/base/memory.h"
#include "common/base/scan.h"
#include "common/number/number.h"
#include "common/perf/demangle.h"

static bool drop_rust_hash(struct text *symbol)
{
    enum { HASH_DIGITS = 16 };
    struct text rest = *symbol;

    if (text_take_last_while(&rest, is_hex_digit).length != HASH_DIGITS ||
        !text_drop_suffix(&rest, TEXT("::h")))
        return false;
    *symbol = rest;
    return true;
}

/* Takes an escape such as $LT$ or $u20$ off `rest` and returns its byte; else returns 0. */
static char take_rust_escape(struct text *rest)
{
    static const struct {
        char spelling[5], byte;
    } escapes[] = {{"$SP$", '@'}, {"$BP$", '*'}, {"$RF$", '&'}, {"$LT$", '<'},
                   {"$GT$", '>'}, {"$LP$", '('}, {"$RP$", ')'}, {"$C$", ','}};
    uint64_t code;

    if (*rest->data != '$')
        return 0;
    for (size_t i = 0; i < COUNT_OF(escapes); i++)
        if (text_drop_prefix(rest, text_from(escapes[i].spelling)))
            return escapes[i].byte;
    if (rest->length < 5 || rest->data[1] != 'u' || rest->data[4] != '$' ||
        !number_parse_hex((struct text){rest->data + 2, 2}, &code) || code < ' ' || code > '~')
        return 0;
    *rest = text_after(*rest, 5);
    return (char)code;
}

void symbol_repair_rust(struct buffer *out, struct text symbol)
{
    if (!drop_rust_hash(&symbol)) {
        buffer_add(out, symbol);
        return;
    }
    for (struct text rest = symbol; rest.length;) {
        struct text before = text_between(symbol.data, rest.data);
        if (text_starts_with(rest, TEXT("_$")) &&
            (!before.length || text_ends_with(before, TEXT("::"))))
            rest = text_after(rest, 1);

        char byte = take_rust_escape(&rest);
        if (byte) {
            buffer_add_byte(out, byte);
        } else if (text_drop_prefix(&rest, TEXT(".."))) {
            buffer_add(out, TEXT("::"));
        } else {
            buffer_add_byte(out, *rest.data);
            rest = text_after(rest, 1);
        }
    }
}

static bool ends_with_operator_keyword(struct text before)
{
    return text_drop_suffix(&before, TEXT("operator")) &&
           !(before.length && is_word_byte(text_end(before)[-1]));
}

/* The length of an operator's sign, or of an arrow, that starts at a bracket; else 0. */
static size_t sign_length(struct text symbol, const char *bracket)
{
    static const char *const signs[] = {"()", "<=>", "<<", ">>", "<", ">"};

    if (*bracket == '>' && bracket > symbol.data && bracket[-1] == '-')
        return 1;
    if (ends_with_operator_keyword(text_between(symbol.data, bracket)))
        for (size_t i = 0; i < COUNT_OF(signs); i++)
            if (text_starts_with(text_between(bracket, text_end(symbol)), text_from(signs[i])))
                return strlen(signs[i]);
    return 0;
}

static scan_vector is_bracket(scan_vector bytes)
{
    scan_vector lower = bytes | 0x20;
    return ((bytes | 1) == ')') | ((bytes | 2) == '>') | (lower == '{') | (lower == '}');
}

/* A '(' after a slash is part of a path, as in the app/(auth)/page.js of a JIT frame. */
static bool may_take_arguments(struct text name)
{
    if (text_drop_suffix(&name, TEXT("/")))
        return ends_with_operator_keyword(name);
    return name.length && !text_has(TEXT(" \t.:"), text_end(name)[-1]);
}

/* JIT compilers put a path or a URL after the name, and no parenthesis in it opens arguments. */
static bool has_path(struct text name)
{
    return scan_find(name, TEXT(" /")) || scan_find(name, TEXT(":/"));
}

/* The '(' that opens the next argument list, or the symbol's end. */
static const char *find_arguments(struct text symbol, const char *at)
{
    const char *start = at, *end = text_end(symbol);

    for (size_t depth = 0; (at = scan_until(text_between(at, end), is_bracket)) < end;) {
        size_t sign = sign_length(symbol, at);
        if (sign) {
            at += sign;
            continue;
        }
        if (*at == '(' && !depth && may_take_arguments(text_between(symbol.data, at)))
            return has_path(text_between(start, at)) ? end : at;
        if (*at == '(' || *at == '<' || *at == '[' || *at == '{')
            depth++;
        else if (depth)
            depth--;
        at++;
    }
    return at;
}

/* What follows an argument list and its qualifiers. */
static struct text skip_arguments(struct text rest)
{
    for (size_t depth = 0; rest.length;) {
        depth += (*rest.data == '(') - (*rest.data == ')');
        rest = text_after(rest, 1);
        if (!depth)
            break;
    }
    while (text_drop_prefix(&rest, TEXT(" ")) || text_drop_prefix(&rest, TEXT("&")) ||
           text_drop_prefix(&rest, TEXT("const")) || text_drop_prefix(&rest, TEXT("volatile")))
        continue;
    return rest;
}

void symbol_remove_arguments(struct buffer *out, struct text symbol)
{
    if (!text_has(symbol, '(') || text_starts_with(symbol, TEXT("RegExp:"))) {
        buffer_add(out, symbol);
        return;
    }
    struct text rest = symbol;
    do {
        const char *arguments = find_arguments(symbol, rest.data);
        buffer_add(out, text_between(rest.data, arguments));
        rest = skip_arguments(text_between(arguments, text_end(symbol)));
    } while (text_starts_with(rest, TEXT("::")));
}

bool symbol_tidy_mangled(struct buffer *out, struct text frame)
{
    struct buffer name = {};

    if (!demangle(&name, &frame))
        return false;
    symbol_remove_arguments(out, buffer_text(&name));
    buffer_add(out, frame);
    buffer_release(&name);
    return true;
}

static bool is_java_name_byte(char byte)
{
    return is_word_byte(byte) || byte == '$' || (byte & 0x80);
}

static bool is_dotted_name_byte(char byte)
{
    return is_java_name_byte(byte) || byte == '.';
}

/* "Lpkg/" or "LName;" */
static bool starts_with_class(struct text symbol)
{
    return text_drop_prefix(&symbol, TEXT("L")) &&
           text_take_while(&symbol, is_java_name_byte).length && symbol.length &&
           (*symbol.data == '/' || *symbol.data == ';');
}

bool symbol_is_java(struct text symbol)
{
    if (starts_with_class(symbol))
        return true;
    struct text name = text_take_while(&symbol, is_dotted_name_byte);
    return text_has(name, '.') && text_starts_with(symbol, TEXT("::"));
}

struct text symbol_take_java_method(struct text *rest)
{
    struct text method = *rest;

    for (const char *arrow; (arrow = scan_find(*rest, TEXT("->")));) {
        *rest = text_between(arrow + 2, text_end(*rest));
        if (rest->length && is_letter(*rest->data)) {
            method = text_between(method.data, arrow);
            break;
        }
    }
    if (text_end(method) == text_end(*rest))
        rest->length = 0;
    return text_after(method, starts_with_class(method));
}
