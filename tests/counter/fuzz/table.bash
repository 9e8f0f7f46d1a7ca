# The seeds of table.c, for tests/support/seed-corpus.
# shellcheck disable=SC2154

keep_files "$data"/counter/*.[ct]sv*
for format in tsv csv; do counter-merge -f $format "$data/counter/table.csv" | keep; done
for format in tsv csv; do
    counter-merge -f $format "$data/counter/table.csv" >merged
    head -c -9 merged | cat - merged | keep
done
rm merged
printf 'run,value\n1,10\n1,11.5\n#2,3\n3,1,234,\nTotal,21.5\n' | keep
