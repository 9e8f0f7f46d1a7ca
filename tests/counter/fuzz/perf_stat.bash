# The seeds of perf_stat.c, for tests/support/seed-corpus.
# shellcheck disable=SC2154

keep_files "$data"/counter/perf/*
