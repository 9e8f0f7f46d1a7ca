#include "tests/support/fuzz_harness.h"

#include <sanitizer/allocator_interface.h>
#include <sanitizer/common_interface_defs.h>
#include <setjmp.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/utf8.h"
#include "common/io/diag.h"
#include "common/io/output.h"
#include "common/io/source.h"

enum { MOST_BLOCKS = 1 << 20, MOST_ARGUMENTS = 32, MOST_FILES = 8, SMALL_READ = 61 };
enum { SIDE_FILE = 99 };

/* The linker sends all calls of these two here. */
[[noreturn]] void __real_exit(int status), __wrap_exit(int status);
// NOLINTNEXTLINE(readability-redundant-parentheses): typeof needs them.
typeof(source_read) __real_source_read, __wrap_source_read;

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* libFuzzer has a thread of its own, which allocates too. */
static _Thread_local bool is_running;
static jmp_buf after_exit;
static int exit_status;
static size_t read_limit;

/* What the running filter, or a library on its behalf, has allocated and not yet freed. */
static const volatile void *blocks[MOST_BLOCKS];
static size_t block_count;

static int input_file, output_file, message_file;
static struct buffer result, second_result;

void fuzz_require(bool holds, const char *promise)
{
    if (holds)
        return;
    is_running = false;
    __sanitizer_report_error_summary(promise);
    abort();
}

static void note_allocation(const volatile void *block, size_t)
{
    if (!is_running)
        return;
    fuzz_require(block_count < MOST_BLOCKS, "a small input takes few allocations");
    blocks[block_count++] = block;
}

static void note_free(const volatile void *block)
{
    for (size_t i = is_running ? block_count : 0; i--;) {
        if (blocks[i] == block) {
            blocks[i] = blocks[--block_count];
            return;
        }
    }
}

void __wrap_exit(int status)
{
    if (!is_running)
        __real_exit(status);
    exit_status = status;
    longjmp(after_exit, 1);
}

size_t __wrap_source_read(struct source *source, char *bytes, size_t size)
{
    return __real_source_read(source, bytes, MIN(size, read_limit));
}

static void call(filter_main *filter, int argc, char **argv)
{
    is_running = true;
    if (!setjmp(after_exit)) {
        exit_status = filter(argc, argv);
        fuzz_require(block_count == 0, "a filter that returns has freed everything");
    }
    buffer_release(output_buffer());
    is_running = false;
    while (block_count)
        free((void *)blocks[--block_count]);
}

/* Only an operand's name says that it is packed, so standard input gets a link with such a name. */
static char packed_name[] = "/tmp/profpipe-fuzz-XXXXXX.gz";
static bool is_packed;

static void remove_packed_name(void)
{
    unlink(packed_name);
}

static void call_with_words(filter_main *filter, const char *arguments)
{
    char *words = strdup(arguments), *argv[MOST_ARGUMENTS] = {(char[]){"fuzz"}};
    int argc = 1;

    for (char *rest = words; (argv[argc] = strtok_r(rest, " ", &rest));)
        argc++;
    if (is_packed) {
        int dash = 1;
        while (dash < argc && strcmp(argv[dash], "-") != 0)
            dash++;
        argv[dash] = packed_name;
        argc += dash == argc;
    }
    call(filter, argc, argv);
    free(words);
}

static int emptied(int file)
{
    fuzz_require(ftruncate(file, 0) == 0 && lseek(file, 0, SEEK_SET) == 0, "a file can be emptied");
    return file;
}

static void read_back(int file, struct buffer *contents)
{
    size_t size = (size_t)lseek(file, 0, SEEK_CUR);

    contents->length = 0;
    contents->length = (size_t)pread(file, buffer_reserve(contents, size), size, 0);
}

static int run(filter_main *filter, const char *arguments, size_t read_size, struct buffer *output)
{
    int real_stderr = dup(STDERR_FILENO);

    lseek(input_file, 0, SEEK_SET);
    dup2(input_file, STDIN_FILENO);
    dup2(emptied(output_file), STDOUT_FILENO);
    dup2(emptied(message_file), STDERR_FILENO);
    read_limit = read_size;
    call_with_words(filter, arguments);

    /* A filter closes stdout, and leaves its other files open when it dies. */
    dup2(output_file, STDOUT_FILENO);
    // NOLINTNEXTLINE(clang-analyzer-unix.StdCLibraryFunctions): it was opened at the start.
    dup2(real_stderr, STDERR_FILENO);
    close_range((unsigned)real_stderr, (unsigned)real_stderr + MOST_FILES, 0);
    fuzz_require(exit_status != EXIT_BAD_USAGE, "input is never bad usage");
    fuzz_require(!exit_status || lseek(message_file, 0, SEEK_CUR) > 0, "a failure has a message");
    read_back(output_file, output);
    return exit_status;
}

bool fuzz_filter(filter_main *filter, const char *arguments, struct text input)
{
    output_write_fd(emptied(input_file), input, "the input");
    is_packed = text_starts_with(input, TEXT("\x1f\x8b"));
    int status = run(filter, arguments, SIZE_MAX, &result);

    fuzz_require(run(filter, arguments, SMALL_READ, &second_result) == status &&
                     (status || text_equals(fuzz_output(), buffer_text(&second_result))),
                 "the size of reads changes nothing");
    return status == EXIT_SUCCESS;
}

void fuzz_set_side_file(struct text contents)
{
    output_write_fd(emptied(SIDE_FILE), contents, "the side file");
}

struct text fuzz_output(void)
{
    return buffer_text(&result);
}

int LLVMFuzzerInitialize(int *, char ***)
{
    /* The C library keeps the locale for good, so it must not count among a filter's blocks. */
    utf8_width(TEXT("é"));
    input_file = memfd_create("input", 0);
    output_file = memfd_create("output", 0);
    message_file = memfd_create("messages", 0);
    dup2(memfd_create("side", 0), SIDE_FILE);
    close(mkstemps(packed_name, strlen(".gz")));
    remove_packed_name();
    fuzz_require(symlink("/dev/stdin", packed_name) == 0, "a link can be made");
    atexit(remove_packed_name);
    __sanitizer_install_malloc_and_free_hooks(note_allocation, note_free);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz((struct text){(const char *)data, size});
    return 0;
}
