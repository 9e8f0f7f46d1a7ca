# The seeds of mmtk.c, for tests/support/seed-corpus.
# shellcheck disable=SC2154

keep_files "$data/counter/mmtk.log"
counter-merge -f mmtk "$data/counter/work.tsv" | keep
