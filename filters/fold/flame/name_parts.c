#include "filters/fold/flame/name_parts.h"

#include "common/base/memory.h"
#include "common/base/scan.h"

bool name_is_unknown(struct text name)
{
    return (text_starts_with(name, TEXT("[")) && text_ends_with(name, TEXT("]"))) ||
           (text_drop_prefix(&name, TEXT("0x")) && text_is_all(name, is_hex_digit));
}

static bool is_not_letter(char byte)
{
    return !is_letter(byte);
}

static bool is_lower_case(char byte)
{
    return byte >= 'a' && byte <= 'z';
}

static bool is_upper_case(char byte)
{
    return byte >= 'A' && byte <= 'Z';
}

static struct text before(struct text name, const char *place)
{
    return place ? text_between(name.data, place) : name;
}

/* "ngx" of ngx_alloc, "Exec" of ExecSort, and "SSL" of SSL_read. */
static struct text first_word(struct text name)
{
    text_take_while(&name, is_not_letter);
    const char *start = name.data;
    text_take_while(&name, is_upper_case);
    text_take_while(&name, is_lower_case);
    return text_between(start, name.data);
}

/* Takes the file off a name such as "work (app/main.py:12)", and returns it. It may be empty. */
static struct text take_file(struct text *name)
{
    struct text function = *name, file = text_take_last_word(&function);

    text_take_last_while(&file, is_not_letter);
    if (!function.length || !text_has(file, '.') || scan_find(file, TEXT("::")))
        return TEXT("");
    *name = text_trim_end(function);
    return file;
}

/* "alloc" of <alloc::vec::Vec as Drop>::drop, "Set" of Set<std::string>::add, "a" of int a::f. */
static struct text outermost_namespace(struct text name, const char *first_colons)
{
    struct text head = before(name, first_colons);

    text_take_while(&head, is_not_letter);
    struct text rest = head, word = text_take_while(&rest, is_word_byte);
    return text_starts_with(rest, TEXT("<")) ? word : text_take_last_while(&head, is_word_byte);
}

struct text name_module(struct text name)
{
    struct text file = take_file(&name);
    const char *mark;

    if (file.length)
        return file;
    if ((mark = scan_find(name, TEXT("::"))))
        return outermost_namespace(name, mark);
    /* DTrace writes libc.so.6`malloc, and Java's tools java/util/HashMap.get. */
    if ((mark = scan_find(name, TEXT("`"))) || (mark = scan_find_last(name, TEXT("/"))))
        return before(name, mark);
    if ((mark = scan_find_last(name, TEXT(".")))) {
        name = before(name, mark);
        return before(name, scan_find_last(name, TEXT(".")));
    }
    return first_word(name);
}

bool name_is_standard(struct text name)
{
    static const char *const modules[] = {"alloc", "core", "gnu_cxx", "java", "jdk", "std"};
    struct text module = name_module(name);

    if (!scan_find(name, TEXT("::")) && !text_has(module, '.') && !text_has(module, '/'))
        return false;
    text_take_while(&module, is_not_letter);
    return text_is_among(text_take_while(&module, is_word_byte), modules, COUNT_OF(modules));
}

void name_drop_trait(struct buffer *name)
{
    struct text whole = buffer_text(name);
    const char *as = scan_find(whole, TEXT(" as ")), *end = scan_find(whole, TEXT(">::"));

    if (!text_starts_with(whole, TEXT("<")) || !end)
        return;
    struct text type = text_between(whole.data + 1, as && as < end ? as : end);
    struct text method = text_between(end + 1, text_end(whole));
    memmove(name->data, type.data, type.length);
    memmove(name->data + type.length, method.data, method.length);
    name->length = type.length + method.length;
}

/* Compilers name their copies of a function f.isra.0 and the like. */
static bool names_a_copy(struct text suffix)
{
    static const char *const words[] = {"cold", "constprop", "isra", "llvm", "lto_priv", "part"};
    struct text word = text_take_while(&suffix, is_word_byte);

    return !word.length || is_digit(*word.data) || text_is_among(word, words, COUNT_OF(words));
}

/* A closure, as in work::{{closure}}, stays with the function that it is in. */
static bool starts_part(struct text name, size_t at)
{
    if (text_ends_with((struct text){name.data, at}, TEXT("::")))
        return name.data[at] != '{';
    return text_has(TEXT("./`"), name.data[at - 1]) && !names_a_copy(text_after(name, at));
}

struct text name_last_parts(struct text name, int count)
{
    int depth = 0;

    take_file(&name);
    for (size_t at = name.length; at-- > 1;) {
        depth += text_has(TEXT(">)]}"), name.data[at]) - text_has(TEXT("<([{"), name.data[at]);
        if (depth <= 0 && starts_part(name, at) && --count == 0)
            return text_after(name, at);
    }
    return name;
}
