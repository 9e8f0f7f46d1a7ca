# The seeds of table.c, for tests/support/seed-corpus.
# shellcheck disable=SC2154

keep_files "$data"/rec/*.csv
for format in tsv csv; do rec-states --by worker -f $format "$data/rec/own-names-2.rec.gz" | keep; done
rec-states "$data/rec/own-cut-2.rec.gz" | sed 's/,/;/g; s/\./,/; 1i sep=;' | keep
