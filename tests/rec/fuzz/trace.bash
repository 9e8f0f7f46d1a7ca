# The seeds of trace.c, for tests/support/seed-corpus.
# shellcheck disable=SC2154

keep_files "$data"/rec/*.rec.gz
for file in "$data"/rec/*.rec.gz; do
    gzip -dc "$file" | awk -v RS= -v ORS='\n\n' '/_profiling|Initializing|End/ || NR % 400 < 2' | keep
done
