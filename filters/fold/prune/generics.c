#include "filters/fold/prune/generics.h"

#include "common/base/memory.h"

/* Bytes past ASCII are letters of other scripts. */
static bool is_name_byte(char byte)
{
    return is_word_byte(byte) || byte == '$' || (byte & 0x80);
}

static bool is_sign_without_brackets(char byte)
{
    return text_has(TEXT("+-*/%^&|~!=,"), byte);
}

/* Takes the sign that follows the keyword "operator", and a blank between it and a '<'. */
static struct text take_operator_sign(struct text *rest)
{
    static const char *const signs[] = {
        "<=>", "<<=", ">>=", "->*", "<<", ">>", "<=", ">=", "->", "()", "[]", "<", ">"};
    struct text sign = {rest->data, 0};

    for (size_t i = 0; i < COUNT_OF(signs) && !sign.length; i++)
        if (text_drop_prefix(rest, text_from(signs[i])))
            sign.length = strlen(signs[i]);
    if (!sign.length)
        sign = text_take_while(rest, is_sign_without_brackets);
    if (sign.length && text_starts_with(*rest, TEXT(" <")))
        *rest = text_after(*rest, 1);
    return sign;
}

/*
 * Takes a word, an operator with its sign, an arrow, or else one byte. `ends_name` tells whether
 * arguments may follow it, as they do in {closure#0}<T> and f[abi:cxx11]<T> too.
 */
static struct text take_token(struct text *rest, bool *ends_name)
{
    struct text token = text_take_while(rest, is_name_byte);

    if (text_equals(token, TEXT("operator")))
        token.length += take_operator_sign(rest).length;
    *ends_name = token.length || *rest->data == '}' || *rest->data == ']';
    if (!token.length) {
        token.length = text_starts_with(*rest, TEXT("->")) ? 2 : 1;
        *rest = text_after(*rest, token.length);
    }
    return token;
}

/* Takes the "::" of Rust's f::<T>. Some names in Java and Python look the same, and they stay. */
static bool take_turbofish(struct text *rest, struct text before)
{
    return text_starts_with(*rest, TEXT("::<")) && before.length &&
           !text_starts_with(*rest, TEXT("::<init>")) &&
           !text_starts_with(*rest, TEXT("::<clinit>")) && !text_equals(before, TEXT("py")) &&
           text_drop_prefix(rest, TEXT("::"));
}

bool generics_remove(struct buffer *out, struct text name)
{
    size_t kept_depth = 0, removed_depth = 0; /* of the brackets that are open */
    bool follows_name = false;

    out->length = 0;
    while (name.length) {
        bool may_open_arguments = take_turbofish(&name, buffer_text(out)) || follows_name;
        struct text token = take_token(&name, &follows_name);
        bool opens = *token.data == '<', closes = *token.data == '>';

        if (removed_depth || (opens && may_open_arguments)) {
            removed_depth += opens - closes;
            continue;
        }
        if (closes && !kept_depth)
            return false;
        kept_depth += opens - closes;
        buffer_add(out, token);
    }
    return !kept_depth && !removed_depth;
}
