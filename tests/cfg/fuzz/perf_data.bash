# The seeds of perf_data.c, for tests/support/seed-corpus.
# shellcheck disable=SC2154

cp "$data/cfg/bench-zstd.perf.data" .
for name in bench bench-mini; do
    gzip -dc "$data/cfg/$name.perf.data.gz" | python3 "$here/shorten_perf_data.py" >$name
done
