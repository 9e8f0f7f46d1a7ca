#include "filters/fold/symbols/kernel_symbols.h"

#include <unistd.h>

#include "common/number/number.h"
#include "common/perf/dso.h"
#include "filters/fold/elf/this_kernel.h"

static void read_list(const char *path, struct buffer *list)
{
    struct input input;

    input_open(&input, path);
    for (struct text line; input_next_content(&input, &line);) {
        buffer_add(list, line);
        buffer_add_byte(list, '\n');
    }
    input_close(&input);
}

/* A line is an address, a type and a name, and then for a module a TAB and its [name]. */
static bool parse_line(struct text line, uint64_t shift, struct offered_symbol *symbol)
{
    const char *blank = memchr(line.data, ' ', line.length);

    if (!blank || text_end(line) - blank < 4 ||
        !number_parse_hex(text_between(line.data, blank), &symbol->start) || !symbol->start)
        return false;
    char type = blank[1];
    struct text name = text_between(blank + 3, text_end(line));
    bool is_code = (to_lower(type) == 't' || to_lower(type) == 'w') &&
                   !text_equals(name, TEXT("_etext")) && !text_equals(name, TEXT("_einittext"));
    *symbol = (struct offered_symbol){symbol->start - shift, 0, is_code ? UINT64_MAX : 0,
                                      type == 'T'   ? BINDING_GLOBAL
                                      : type == 't' ? BINDING_LOCAL
                                                    : BINDING_WEAK,
                                      is_code ? name.data : ""};
    return true;
}

/* The line that has the byte at `at`, which may be its newline. */
static struct text line_around(struct text list, const char *at)
{
    const char *start = memrchr(list.data, '\n', (size_t)(at - list.data));

    return text_between(start ? start + 1 : list.data, rawmemchr(at, '\n'));
}

/* Takes the lines up to the next that has `ending` off the list, and returns that line. */
static struct text take_line_ending_in(struct text *list, struct text ending)
{
    const char *found = scan_find(*list, ending);

    if (!found)
        return *list = TEXT("");
    struct text line = line_around(*list, found);
    *list = text_between(found + ending.length, text_end(*list));
    return line;
}

/* Each boot moves the kernel. Those who may not know where it is get addresses of 0. */
static bool find_shift(struct text list, const struct code_file *kernel, uint64_t *shift)
{
    struct buffer ending = {};
    struct offered_symbol anchor;

    buffer_printf(&ending, " %.*s\n", TEXT_SHOWN(kernel->anchor));
    bool is_found = parse_line(take_line_ending_in(&list, buffer_text(&ending)), 0, &anchor);
    *shift = is_found ? anchor.start - kernel->map_offset : 0;
    buffer_release(&ending);
    return is_found;
}

/* The kernel's own lines come first, in the order of this number. */
static uint64_t rank_of(struct text line)
{
    struct offered_symbol symbol;

    return text_has(line, '\t') ? UINT64_MAX : parse_line(line, 0, &symbol) ? symbol.start : 0;
}

/* Offers the aliases whose lines end at `end`. */
static void offer_last_lines(struct text list, const char *end, uint64_t shift,
                             struct symbol_choice *choice)
{
    struct offered_symbol symbol;

    for (uint64_t rank = 0; end > list.data;) {
        struct text line = line_around(list, end - 1);
        if (!parse_line(line, shift, &symbol) || (rank && rank != rank_of(line)))
            break;
        symbol_choice_offer(choice, &symbol);
        rank = rank_of(line);
        end = line.data;
    }
}

struct bisection {
    struct text list;
    uint64_t shift;
    struct symbol_choice *choice;
};

/* Offers the symbols of the sought addresses from `first` to `end`, which rank among `lines`. */
// NOLINTNEXTLINE(misc-no-recursion): each call halves the lines.
static void bisect(const struct bisection *job, struct text lines, size_t first, size_t end)
{
    if (first == end)
        return;
    if (!lines.length) {
        offer_last_lines(job->list, lines.data, job->shift, job->choice);
        return;
    }
    struct text line = line_around(lines, lines.data + lines.length / 2);
    uint64_t rank = rank_of(line);
    size_t split = first;
    while (split < end && job->choice->sought->addresses[split] + job->shift < rank)
        split++;
    bisect(job, text_between(lines.data, line.data), first, split);
    bisect(job, text_between(text_end(line) + 1, text_end(lines)), split, end);
}

static bool choose_in_kernel(struct text list, const struct code_file *kernel,
                             struct symbol_choice *choice)
{
    struct bisection job = {list, 0, choice};

    if (!text_ends_with(list, TEXT("\n")) ||
        (kernel->anchor.length && kernel->map_offset && !find_shift(list, kernel, &job.shift)))
        return false;
    bisect(&job, list, 0, choice->sought->count);
    symbol_choice_settle(choice);
    return true;
}

/* The list has [a_b] for a module whose map is named [a-b], or has the path of a-b.ko.xz. */
static struct text add_module_ending(struct buffer *ending, struct text path)
{
    struct text name = dso_base_name(path);

    text_drop_prefix(&name, TEXT("["));
    buffer_add(ending, TEXT("\t["));
    for (size_t i = 0; i < name.length && name.data[i] != '.' && name.data[i] != ']'; i++)
        buffer_add_byte(ending, (char)(name.data[i] == '-' ? '_' : name.data[i]));
    buffer_add(ending, TEXT("]\n"));
    return (struct text){ending->data + 2, ending->length - 4};
}

/* A module moves whenever it is loaded, and starts at the page of its first function. */
static bool choose_in_module(struct text list, struct text ending, struct symbol_choice *choice)
{
    enum { PAGE_SIZE = 4096 };
    struct offered_symbol symbol;
    uint64_t first = UINT64_MAX;

    for (struct text rest = list; rest.length;)
        if (parse_line(take_line_ending_in(&rest, ending), 0, &symbol) && symbol.limit)
            first = MIN(first, symbol.start);
    if (first == UINT64_MAX)
        return false;
    for (struct text rest = list; rest.length;)
        if (parse_line(take_line_ending_in(&rest, ending), first / PAGE_SIZE * PAGE_SIZE, &symbol))
            symbol_choice_offer(choice, &symbol);
    symbol_choice_settle(choice);
    return true;
}

/* perf keeps a copy of the list for each build, which is also much faster to read. */
static bool choose_from_cache(struct file_search *search, const struct code_file *kernel,
                              struct symbol_choice *choice)
{
    struct build_id id = code_file_build_id(kernel);
    const char *path = file_search_in_cache(search, id, "/kallsyms");
    struct source source;

    if (!id.size || !path_is_readable(path))
        return false;
    source_open(&source, path);
    struct spool list = spool_of_file(dup(source.fd), source.progress.total, path);
    source_close(&source);
    bool is_chosen = choose_in_kernel(spool_view_all(&list), kernel, choice);
    spool_release(&list);
    return is_chosen;
}

static struct text get_list(struct kernel_symbols *symbols, const struct recording *recording)
{
    static const char running[] = "/proc/kallsyms";

    if (!symbols->is_given && !(this_kernel_made(recording) && path_is_readable(running)))
        return TEXT("");
    if (!symbols->list.length)
        read_list(running, &symbols->list);
    return buffer_text(&symbols->list);
}

static void check_list(struct text list, const char *path)
{
    uint64_t latest = 0, number = 0;
    struct offered_symbol symbol;
    bool has_address = false;

    for (struct text line; text_take_field(&list, '\n', &line) && list.data;) {
        number++;
        if (rank_of(line) < latest)
            diag_die_at(path, number,
                        "not a symbol, or out of order; copy /proc/kallsyms as it is");
        latest = rank_of(line);
        has_address |= parse_line(line, 0, &symbol);
    }
    if (!has_address)
        diag_die("%s: no kernel symbol with an address; copy /proc/kallsyms as root", path);
}

void kernel_symbols_init(struct kernel_symbols *symbols, const char *path)
{
    *symbols = (struct kernel_symbols){path};
    if (!path)
        return;
    read_list(path, &symbols->list);
    check_list(buffer_text(&symbols->list), path);
}

void kernel_symbols_release(struct kernel_symbols *symbols)
{
    buffer_release(&symbols->list);
}

bool kernel_symbols_choose(struct kernel_symbols *symbols, struct file_search *search,
                           const struct code_file *file, struct symbol_choice *choice)
{
    bool is_given = symbols->is_given;

    if (file->type == FILE_KERNEL) {
        /* Without its anchor, only the user can know that a list is of the same boot. */
        if (!is_given && !(file->anchor.length && file->map_offset))
            return false;
        return (!is_given && choose_from_cache(search, file, choice)) ||
               choose_in_kernel(get_list(symbols, search->recording), file, choice);
    }
    struct buffer ending = {};
    struct text name = add_module_ending(&ending, file->path);
    bool is_chosen =
        (is_given || !this_kernel_has_other_module(name, code_file_build_id(file))) &&
        choose_in_module(get_list(symbols, search->recording), buffer_text(&ending), choice);
    buffer_release(&ending);
    return is_chosen;
}
