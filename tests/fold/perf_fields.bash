# Records a small program with all that perf script can print, for perf_fields.py.

# record_all_fields PERF-OPTION...
record_all_fields() {
    local record=(perf record -q -N -k mono -d -W --sample-cpu --user-regs "$@")
    "${record[@]}" -o probe.data true 2>/dev/null || skip "perf may not record that here"
    # These take more rights, or a newer kernel.
    for option in --phys-data --data-page-size --code-page-size --intr-regs; do
        if "${record[@]}" "$option" -o probe.data true 2>/dev/null; then record+=("$option"); fi
    done
    cat >mill.c <<'END'
#include <unistd.h>
volatile double sink;
__attribute__((noinline)) void face(void) { for (int i = 0; i < 5000000; i++) sink += i; }
int main(void) { for (int i = 0; i < 3; i++) face(), usleep(100); }
END
    cc -O1 -g -fno-omit-frame-pointer -o mill mill.c
    "${record[@]}" -o perf.data ./mill
}

# check_fields MOST FIELD...
check_fields() {
    python3 "$ROOT/tests/fold/perf_fields.py" perf.data "$@"
}
