/* What the recorded programs share. */
#define CALLED __attribute__((noinline, used))

/* Asking for the frame's address gives even a leaf its frame pointer. */
static inline __attribute__((always_inline)) void churn(long units)
{
    unsigned long state = (unsigned long)__builtin_frame_address(0);

    for (long left = units * 2000000; left; left--) {
        state = state * state + 1;
        __asm__ volatile("" : "+r"(state));
    }
}
