# The seeds of unwinder.c, for tests/support/seed-corpus.
# shellcheck disable=SC2154

PYTHONPATH=$tests/fold:$tests/../scripts/benchmarks \
    python3 -B "$here/perf_data_seeds.py" unwinder "$data/perf"
