#include "common/perf/demangle.h"

#include <libiberty/demangle.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>

#include "common/base/scan.h"
#include "common/io/diag.h"

/*
 * A symbol refers back to its own parts, so a short one can have a vast name, or keep libiberty
 * busy for ever without a byte of output. Either way we jump out of the library, whose callback
 * interface is made to hold no locks or lasting memory.
 */
enum { SYMBOL_LIMIT = 8 * 1024, NAME_LIMIT = 64 * 1024, STACK_LIMIT = 1024 * 1024 };
enum { TICK_MICROSECONDS = 10000, TICK_LIMIT = 3, RUNAWAY_LIMIT = 16 };

static struct {
    jmp_buf escape;
    volatile sig_atomic_t ticks_left; /* 0 while the library is not running */
    volatile sig_atomic_t runaways;
    bool has_timer;
    size_t length;
    char name[NAME_LIMIT];
} attempt;

static void on_tick(int signal)
{
    (void)signal;
    if (attempt.ticks_left && --attempt.ticks_left == 0) {
        attempt.runaways++;
        longjmp(attempt.escape, 1);
    }
}

/* The timer counts CPU time, so a busy machine changes no result. */
static void start_timer(void)
{
    struct sigaction action = {.sa_handler = on_tick, .sa_flags = SA_RESTART | SA_NODEFER};
    struct timeval tick = {.tv_usec = TICK_MICROSECONDS};

    sigaction(SIGVTALRM, &action, NULL);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){tick, tick}, NULL);
    attempt.has_timer = true;
}

static void add_to_name(const char *bytes, size_t count, void *unused)
{
    (void)unused;
    if (count > NAME_LIMIT - attempt.length)
        longjmp(attempt.escape, 1);
    memcpy(attempt.name + attempt.length, bytes, count);
    attempt.length += count;
}

/* For C++, libiberty takes up to 64 bytes of stack for each template (I) times each T& or T&&. */
static bool fits_stack(struct text symbol)
{
    size_t references = 0;

    for (size_t i = 1; i < symbol.length; i++)
        references += symbol.data[i] == 'T' && text_has(TEXT("RO"), symbol.data[i - 1]);
    return 64 * references * scan_count(symbol, 'I') <= STACK_LIMIT;
}

/* Rust comes first, as its legacy symbols are valid C++ too. */
static bool run_library(const char *symbol)
{
    attempt.length = 0;
    if (rust_demangle_callback(symbol, DMGL_ANSI, add_to_name, NULL))
        return true;
    attempt.length = 0;
    /* The library's own limit refuses every symbol over 1,024 bytes, and real ones are longer. */
    return fits_stack(text_from(symbol)) &&
           cplus_demangle_v3_callback(symbol, DMGL_ANSI | DMGL_NO_RECURSE_LIMIT, add_to_name, NULL);
}

static bool run_within_limits(const char *symbol)
{
    if (!attempt.has_timer)
        start_timer();
    if (setjmp(attempt.escape)) {
        attempt.ticks_left = 0;
        if (attempt.runaways == RUNAWAY_LIMIT)
            diag_warn("%d symbols took too long to demangle, so the rest stay mangled",
                      RUNAWAY_LIMIT);
        return false;
    }
    attempt.ticks_left = TICK_LIMIT;
    bool is_done = run_library(symbol);
    attempt.ticks_left = 0;
    return is_done;
}

static bool is_symbol_byte(char byte)
{
    return is_word_byte(byte) || byte == '$' || byte == '.' || (byte & 0x80);
}

bool demangle(struct buffer *out, struct text *rest)
{
    if (!demangle_may_apply(*rest) || attempt.runaways == RUNAWAY_LIMIT)
        return false;

    struct text after = *rest, symbol = text_take_while(&after, is_symbol_byte);
    char string[SYMBOL_LIMIT + 1];
    if (text_starts_with(after, TEXT("[")))
        text_drop_suffix(&symbol, TEXT("_"));
    if (symbol.length > SYMBOL_LIMIT)
        return false;
    memcpy(string, symbol.data, symbol.length);
    string[symbol.length] = '\0';
    if (!run_within_limits(string) || !attempt.length)
        return false;
    buffer_add_bytes(out, attempt.name, attempt.length);
    *rest = text_after(*rest, symbol.length);
    return true;
}
