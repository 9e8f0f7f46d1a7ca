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

static bool is_extension(struct text word)
{
    static const char *const extensions[] = {"c",  "cc",  "cpp", "go", "h",  "hpp", "java",
                                             "js", "mjs", "php", "py", "rb", "rs",  "ts"};
    return text_is_among(word, extensions, COUNT_OF(extensions));
}

/* "app.js" of app.js:12:5. */
static struct text without_position(struct text file)
{
    for (struct text rest = file;
         text_take_last_while(&rest, is_digit).length && text_drop_suffix(&rest, TEXT(":"));)
        file = rest;
    return file;
}

/* Whether a word names a source file, and not a method such as java.util.List.add. */
static bool ends_in_file(struct text word)
{
    struct text path = without_position(word), stem = path;

    if (path.length < word.length)
        return text_has(path, '.') || text_has(path, '/');
    return is_extension(text_take_last_while(&stem, is_letter)) && text_ends_with(stem, TEXT("."));
}

/* The ':' between the function and the file in "tree::add:tree.cc:12"; or null. */
static const char *find_file_colon(struct text word)
{
    static const char *const schemes[] = {"file", "http", "https", "node"};
    struct text path = without_position(word);
    const char *colon = scan_find_last(path, TEXT(":"));

    if (!colon || text_is_among(before(path, colon), schemes, COUNT_OF(schemes)))
        return nullptr;
    return colon;
}

struct text name_take_file(struct text *name)
{
    struct text function = *name, file = text_take_last_word(&function);
    bool is_enclosed = text_drop_prefix(&file, TEXT("(")) && text_drop_suffix(&file, TEXT(")"));
    const char *colon = is_enclosed ? nullptr : find_file_colon(file);

    if (colon) {
        function = before(*name, colon);
        file = text_between(colon + 1, text_end(file));
    }
    if (!function.length || text_ends_with(function, TEXT(":")) || !ends_in_file(file))
        return TEXT("");
    *name = text_trim_end(function);
    return file;
}

struct text name_without_marks(struct text name)
{
    static const char *const suffixes[] = {"_[k]", "_[j]", "_[i]"};
    struct text rest = name;

    if (text_take_while(&rest, is_letter).length && text_drop_prefix(&rest, TEXT(":")) &&
        rest.length && text_has(TEXT("*~^+"), *rest.data))
        name = text_trim_start(text_after(rest, 1));
    text_drop_prefix(&name, TEXT("py::"));
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        text_drop_suffix(&name, text_from(suffixes[i]));
    return name;
}

/* "alloc" of <alloc::vec::Vec as Drop>::drop, "Set" of Set<std::string>::add, "a" of int a::f. */
static struct text outermost_namespace(struct text name, const char *first_colons)
{
    struct text head = before(name, first_colons);

    text_take_while(&head, is_not_letter);
    struct text rest = head, word = text_take_while(&rest, is_word_byte);
    return text_starts_with(rest, TEXT("<")) ? word : text_take_last_while(&head, is_word_byte);
}

/* The package of java/util/Map.get, or of int java.util.Map.get; or the library of libc.so`puts. */
static struct text package_of(struct text name)
{
    const char *mark;

    name = text_take_last_word(&name);
    if ((mark = scan_find(name, TEXT("`"))) || (mark = scan_find_last(name, TEXT("/"))))
        return before(name, mark);
    if (!(mark = scan_find_last(name, TEXT("."))))
        return TEXT("");
    name = before(name, mark);
    return before(name, scan_find_last(name, TEXT(".")));
}

struct text name_module(struct text name)
{
    name = name_without_marks(name);
    struct text file = without_position(name_take_file(&name));
    const char *colons = scan_find(name, TEXT("::"));
    struct text package = package_of(before(name, colons));

    if (colons)
        return package.length ? package : outermost_namespace(name, colons);
    return file.length ? file : package.length ? package : first_word(name);
}

bool name_is_standard(struct text name)
{
    static const char *const namespaces[] = {"alloc", "core", "gnu_cxx", "std"};
    static const char *const packages[] = {"java", "javax", "jdk", "sun"};
    struct text module = name_module(name);

    if (scan_find(name, TEXT("::")) && text_is_among(module, namespaces, COUNT_OF(namespaces)))
        return true;
    return text_is_among(text_take_while(&module, is_word_byte), packages, COUNT_OF(packages)) &&
           module.length;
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

/* Whether what follows a dot belongs to the name before it, as in f.isra.0, f.func1 and a.py. */
static bool is_suffix(struct text rest)
{
    static const char *const words[] = {"cold", "constprop", "func", "isra", "llvm", "lto", "part"};
    struct text word = text_take_while(&rest, is_lower_case);

    if (rest.length && is_digit(*rest.data) && !word.length)
        return true;
    return is_extension(word) ? !rest.length || *rest.data == ':'
                              : text_is_among(word, words, COUNT_OF(words)) &&
                                    (!rest.length || !is_letter(*rest.data));
}

/* A closure, as in work::{{closure}}, stays with the function that it is in. */
static bool starts_part(struct text name, size_t at)
{
    struct text head = {name.data, at}, rest = text_after(name, at);

    if (text_ends_with(head, TEXT("::")))
        return !text_has(TEXT("{:"), *rest.data);
    return text_has(TEXT("./`"), name.data[at - 1]) && !is_suffix(rest);
}

struct text name_last_parts(struct text name, int count)
{
    /* The sign of an operator may look like a bracket or a slash, so the search starts before it.
     */
    const char *sign = scan_find_last(name, TEXT("::operator"));
    int depth = 0;

    if (sign && scan_find(text_between(sign + 1, text_end(name)), TEXT("::")))
        sign = nullptr;
    for (size_t at = sign ? (size_t)(sign - name.data) + sizeof "::" : name.length; at-- > 1;) {
        depth += text_has(TEXT(">)]}"), name.data[at]) - text_has(TEXT("<([{"), name.data[at]);
        if (depth <= 0 && starts_part(name, at) && --count == 0)
            return text_after(name, at);
    }
    return name;
}
