# The seeds of instrumenter.c, for tests/support/seed-corpus.
# shellcheck disable=SC2154

keep_files "$data"/span/*.jsonl*
