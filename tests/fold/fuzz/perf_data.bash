# The seeds of perf_data.c, for tests/support/seed-corpus.
# shellcheck disable=SC2154

PYTHONPATH=$tests/fold:$tests/../scripts/benchmarks \
    python3 -B "$here/perf_data_seeds.py" reader "$data/perf"
cp "$data"/perf/tiny-{lbr,compressed2,arm64}.data "$data/cfg/bench-zstd.perf.data" .
