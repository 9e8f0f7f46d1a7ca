/* Works where unwinding is hard: far down, below a signal, a realigned frame and a last call. */
#include <signal.h>
#include <unistd.h>

#include "work.h"

CALLED void at_bottom(void) { churn(10); }
CALLED void in_handler(int number) { churn(number ? 10 : 0); }
CALLED void below_aligned(volatile char *a, volatile char *b) { churn(10 + (*a = *b = 0)); }

CALLED void dig(int depth)
{
    volatile char room[200];

    room[0] = 0;
    depth ? dig(depth - 1) : at_bottom();
    room[1] = room[0];
}

CALLED void aligned(int size)
{
    _Alignas(64) char fixed[64];
    char varying[size];

    below_aligned(fixed, varying);
}

CALLED __attribute__((noreturn)) void leave(void)
{
    churn(10);
    _exit(0);
}

CALLED void ends_in_call(void) { leave(); }
CALLED void never_runs(void) { churn(1); }

int main(int argc, char **argv)
{
    dig(150);
    aligned(argc + !argv);
    signal(SIGUSR1, in_handler);
    raise(SIGUSR1);
    ends_in_call();
}
