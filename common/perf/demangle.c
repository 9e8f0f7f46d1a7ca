#include "common/perf/demangle.h"

#include <libiberty/demangle.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/time.h>

#include "common/base/memory.h"
#include "common/base/scan.h"
#include "common/io/diag.h"

/*
 * A symbol refers back to its own parts, so a short one can have a vast name, or keep libiberty
 * busy for ever without a byte of output. Either way we jump out of the library, whose callback
 * interface works on the stack. Only a Rust name in Punycode can lose a small block that way.
 */
enum { NAME_LIMIT = 1024 * 1024, SHORT_NAME_LIMIT = 64 * 1024, MOST_GROWTH = 64 };
enum { CPP_SYMBOL_LIMIT = 4096, CPP_TABLE_LIMIT = 256 * 1024 };

/*
 * CPU time is counted in ticks of a timer. Besides each symbol's own limit, all of them share
 * SPARE_TICKS and a tick for every BYTES_PER_TICK, which is a hundred times what real symbols need.
 */
enum {
    TICK_MICROSECONDS = 10000,
    TICKS_PER_SYMBOL = 10,
    SPARE_TICKS = 100,
    BYTES_PER_TICK = 10000
};

static struct {
    jmp_buf escape;
    volatile sig_atomic_t ticks_left; /* 0 while the library is not running */
    volatile sig_atomic_t ticks_spent;
    uint64_t bytes_tried;
    bool has_given_up;
    size_t length, length_limit;
    char name[NAME_LIMIT];
} demangler;

static void on_tick(int)
{
    if (!demangler.ticks_left)
        return;
    demangler.ticks_spent++;
    if (--demangler.ticks_left == 0)
        longjmp(demangler.escape, 1);
}

/* The timer counts CPU time, so a busy machine makes no symbol late. */
static void start_timer(void)
{
    struct sigaction action = {.sa_handler = on_tick, .sa_flags = SA_RESTART | SA_NODEFER};
    struct timeval tick = {.tv_usec = TICK_MICROSECONDS};

    sigaction(SIGVTALRM, &action, nullptr);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){tick, tick}, nullptr);
}

static void add_to_name(const char *bytes, size_t count, void *)
{
    if (!count) /* `bytes` may be null then */
        return;
    if (count > demangler.length_limit - demangler.length)
        longjmp(demangler.escape, 1);
    memcpy(demangler.name + demangler.length, bytes, count);
    demangler.length += count;
}

/*
 * libiberty refuses C++ symbols over 1,024 bytes unless told not to, and real ones are longer. Its
 * stack then grows with the length, and by a table with up to 64 bytes for each template (I) times
 * each reference to a template's parameter (RT or OT).
 */
static bool fits_stack(struct text symbol)
{
    size_t references = 0;

    if (symbol.length > CPP_SYMBOL_LIMIT)
        return false;
    for (size_t i = 1; i < symbol.length; i++)
        references += symbol.data[i] == 'T' && text_has(TEXT("RO"), symbol.data[i - 1]);
    return 64 * references * scan_count(symbol, 'I') <= CPP_TABLE_LIMIT;
}

/* Rust comes first, as its legacy symbols are valid C++ too. */
static bool run_library(const char *symbol)
{
    demangler.length = 0;
    if (rust_demangle_callback(symbol, DMGL_ANSI, add_to_name, nullptr))
        return true;
    demangler.length = 0;
    return fits_stack(text_from(symbol)) &&
           cplus_demangle_v3_callback(symbol, DMGL_ANSI | DMGL_NO_RECURSE_LIMIT, add_to_name,
                                      nullptr);
}

static bool run_within_limits(const char *symbol)
{
    if (setjmp(demangler.escape)) {
        demangler.ticks_left = 0;
        return false;
    }
    demangler.ticks_left = TICKS_PER_SYMBOL;
    bool is_done = run_library(symbol);
    demangler.ticks_left = 0;
    return is_done;
}

/* Leaves the name in `demangler`. */
static bool try_symbol(struct text symbol)
{
    struct buffer copy = {};

    if (!demangler.bytes_tried)
        start_timer();
    demangler.bytes_tried += symbol.length;
    demangler.length_limit = MIN(SHORT_NAME_LIMIT + MOST_GROWTH * symbol.length, NAME_LIMIT);
    buffer_add(&copy, symbol);
    bool is_done = run_within_limits(buffer_string(&copy));
    buffer_release(&copy);

    demangler.has_given_up =
        (uint64_t)demangler.ticks_spent > SPARE_TICKS + demangler.bytes_tried / BYTES_PER_TICK;
    if (demangler.has_given_up)
        diag_warn("some symbols take too long to demangle, so the rest stay mangled");
    return is_done && demangler.length;
}

static bool is_symbol_byte(char byte)
{
    return is_word_byte(byte) || byte == '$' || byte == '.' || (byte & 0x80);
}

bool demangle(struct buffer *out, struct text *rest)
{
    if (!demangle_may_apply(*rest) || demangler.has_given_up)
        return false;

    struct text after = *rest, symbol = text_take_while(&after, is_symbol_byte);
    if (text_starts_with(after, TEXT("[")))
        text_drop_suffix(&symbol, TEXT("_"));
    if (!try_symbol(symbol))
        return false;
    buffer_add_bytes(out, demangler.name, demangler.length);
    *rest = text_after(*rest, symbol.length);
    return true;
}
