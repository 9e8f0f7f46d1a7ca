# The seeds of perf_script.c, for tests/support/seed-corpus.
# shellcheck disable=SC2154

keep_files "$data"/fold/*.gz
