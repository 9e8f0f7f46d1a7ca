#include "filters/fold/addresses/place_names.h"

#include "common/perf/dso.h"
#include "filters/fold/symbols/elf_symbols.h"
#include "filters/fold/symbols/inlines.h"
#include "filters/fold/symbols/jit_map.h"
#include "filters/fold/symbols/plt.h"

struct namer {
    struct places *places;
    struct file_search *search;
    struct place_naming *naming;
    struct place_names *names;
    struct buffer key;
};

/* One file's places, in the order of their addresses. */
struct job {
    struct placed_file *file;
    struct sought sought;
    struct symbol_choice choice;
    struct source_place *sources; /* null if there is no DWARF */
};

/* Equal frames are one, so that each name is demangled and tidied only once. */
static struct perf_frame *get_frame(struct namer *namer, struct job *job, struct text symbol,
                                    struct source_line line, uint64_t address)
{
    uint64_t numbers[] = {(uintptr_t)job->file,
                          symbol.length || !namer->naming->shows_addresses ? 0 : address};
    bool added;

    buffer_set(&namer->key, symbol);
    buffer_add_byte(&namer->key, '\0');
    if (line.file && line.number) {
        buffer_add(&namer->key, dso_base_name(text_from(line.file)));
        buffer_printf(&namer->key, ":%" PRIu64, line.number);
    }
    size_t source_length = namer->key.length - symbol.length - 1;
    buffer_add(&namer->key, MAP_KEY(numbers));
    struct perf_frame *frame =
        map_get(&namer->names->frames, buffer_text(&namer->key), sizeof *frame, &added);
    const char *key = map_key(frame).data;
    if (added)
        *frame = (struct perf_frame){.symbol = {key, symbol.length},
                                     .dso = job->file->recorded->path,
                                     .source = {key + symbol.length + 1, source_length},
                                     .address = address,
                                     .has_dso = true};
    return frame;
}

static struct place_name *add_name(struct place_names *names, size_t most_frames)
{
    struct place_name *name = ARRAY_PUSH(&names->list);

    *name = (struct place_name){arena_new(&names->frames.arena, most_frames * sizeof(void *))};
    return name;
}

static void name_place(struct namer *namer, struct job *job, const struct indexed_place *place,
                       struct text symbol, struct source_place source)
{
    uint64_t shown = namer->places->by_id.items[place->id].offset + (place->kind == PLACE_CALL);
    bool has_lines = namer->naming->dwarf_uses & DWARF_FOR_LINES;
    size_t count = 1;

    for (const struct inlined_call *call = source.innermost; call; call = call->caller)
        count++;
    struct place_name *name = add_name(namer->names, count);
    for (struct inlined_call *call = source.innermost; call; call = call->caller) {
        if (call->function && (!call->memo || has_lines))
            call->memo = get_frame(namer, job, text_from(call->function), source.line, shown);
        if (call->memo)
            name->frames[name->frame_count++] = call->memo;
        source.line = call->site;
    }
    name->frames[name->frame_count++] = get_frame(namer, job, symbol, source.line, shown);
    if (!symbol.length && !places_is_nowhere(namer->places, job->file))
        name->lacking = job->file;
}

static void name_places(struct namer *namer, struct job *job)
{
    bool differ_within_functions =
        namer->naming->shows_addresses || namer->naming->dwarf_uses & DWARF_FOR_LINES;
    const void *symbol_before = nullptr, *call_before = nullptr;

    for (size_t i = 0; i < job->file->index.count; i++) {
        const struct indexed_place *place = &job->file->index.entries[i];
        struct text symbol = symbol_choice_name(&job->choice, job->sought.addresses[i]);
        struct source_place source = job->sources ? job->sources[i] : (struct source_place){};
        if (!i || differ_within_functions || symbol.data != symbol_before ||
            source.innermost != call_before)
            name_place(namer, job, place, symbol, source);
        namer->names->index_by_place[place->id] = (uint32_t)namer->names->list.count - 1;
        symbol_before = symbol.data;
        call_before = source.innermost;
    }
}

/* Without the file that dwz has moved names to, libdw would take whichever is at its path. */
static bool open_dwarf(struct namer *namer, struct elf_file *debug, struct elf_file *shared)
{
    if (!elf_file_begin_dwarf(debug, namer->naming->dwarf_uses) ||
        !file_search_shared_dwarf(namer->search, debug, shared))
        return false;
    if (shared->elf)
        dwarf_setalt(debug->dwarf, elf_file_begin_dwarf(shared, namer->naming->dwarf_uses));
    return !shared->elf || shared->dwarf;
}

static void name_from_elf(struct namer *namer, struct job *job, struct elf_file *code)
{
    const struct code_file *recorded = job->file->recorded;
    struct debug_files others = {};
    struct elf_file *full = file_search_section(namer->search, recorded, code, ".symtab", &others);
    struct elf_file shared = {}, *debug = nullptr;
    struct arena calls = {};

    elf_symbols_choose(full ? full : code, &job->choice);
    plt_assign_names(code, &job->choice);
    if (namer->naming->dwarf_uses)
        debug = file_search_section(namer->search, recorded, code, ".debug_info", &others);
    if (debug && open_dwarf(namer, debug, &shared)) {
        job->sources = arena_new(&calls, job->sought.count * sizeof *job->sources);
        inlines_find(debug, namer->naming->dwarf_uses, &job->sought, job->sources, &calls);
    }
    name_places(namer, job);
    progress_advance(&(struct progress){}, (uint64_t)(debug ? debug : code)->status.st_size);
    arena_release(&calls);
    debug_files_close(&others);
    elf_file_close(code);
    elf_file_close(&shared);
}

/* Returns whether the file has a list of names. */
static bool choose_from_list(struct namer *namer, struct job *job)
{
    const struct code_file *file = job->file->recorded;

    for (size_t i = 0; i < file->list.symbols.count; i++) {
        struct listed_symbol symbol = file->list.symbols.items[i];
        text_drop_suffix(&symbol.name, TEXT(" [DEDUPED]"));
        symbol_choice_assign(&job->choice, symbol.start, symbol.length, symbol.name);
    }
    if (file->is_listed || file->list.symbols.count)
        return true;
    if (file->type != FILE_SYMBOL_MAP)
        return kernel_symbols_choose(&namer->naming->kernel, namer->search, file, &job->choice);
    return jit_map_assign_names(file_search_under_root(namer->search, file->path), &job->choice);
}

/* Sorts the file's places by their addresses, and returns those. */
static uint64_t *sort_addresses(struct placed_file *file, const struct elf_file *code)
{
    struct place_index *index = &file->index;
    uint64_t *addresses = memory_new(index->count, sizeof *addresses);

    place_index_pack(index);
    for (size_t i = 0; code->elf && i < index->count; i++) {
        uint64_t *offset = &index->entries[i].offset;
        if (!elf_file_address(code, file->recorded, *offset, offset))
            *offset = UINT64_MAX;
    }
    place_index_sort(index);
    for (size_t i = 0; i < index->count; i++)
        addresses[i] = index->entries[i].offset;
    return addresses;
}

static void name_file(struct namer *namer, struct placed_file *file)
{
    bool is_elf = file->recorded->type == FILE_ELF && !file->recorded->is_listed;
    struct elf_file code = {};

    if (is_elf)
        file->finding = file_search_code(namer->search, file->recorded, &code);
    uint64_t *addresses = sort_addresses(file, &code);
    struct job job = {file};
    sought_init(&job.sought, addresses, file->index.count);
    symbol_choice_init(&job.choice, &job.sought);
    if (!is_elf)
        file->finding = choose_from_list(namer, &job) ? FINDING_SAME : FINDING_NONE;
    if (code.elf)
        name_from_elf(namer, &job, &code);
    else
        name_places(namer, &job);
    symbol_choice_release(&job.choice);
    sought_release(&job.sought);
    free(addresses);
}

static void name_truncation(struct place_names *names)
{
    struct place_name *name = add_name(names, 1);
    struct perf_frame *frame = arena_new(&names->frames.arena, sizeof *frame);

    frame->symbol = arena_copy(&names->frames.arena, TEXT("[truncated]"));
    name->frames[name->frame_count++] = frame;
    names->index_by_place[PLACE_OF_TRUNCATION] = (uint32_t)names->list.count - 1;
}

void place_names_find(struct place_names *names, struct places *places, struct file_search *search,
                      struct place_naming *naming)
{
    struct namer namer = {places, search, naming, names};

    *names =
        (struct place_names){.index_by_place = memory_new(places->by_id.count, sizeof(uint32_t))};
    name_truncation(names);
    for (size_t i = 0; i < places->files.count; i++)
        name_file(&namer, places->files.items[i]);
    memory_check_errno();
    buffer_release(&namer.key);
}

void place_names_release(struct place_names *names)
{
    free(names->list.items);
    free(names->index_by_place);
    map_release(&names->frames);
}
