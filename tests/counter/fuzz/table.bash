# The seeds of table.c, for tests/support/seed-corpus.
# shellcheck disable=SC2154

keep_files "$data"/counter/*.[ct]sv*
for format in tsv csv; do counter-merge -f $format "$data/counter/table.csv" | keep; done
