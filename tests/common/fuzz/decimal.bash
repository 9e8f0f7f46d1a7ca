# The seeds of decimal.c, for tests/support/seed-corpus.
# shellcheck disable=SC2154

gzip -dc "$data/counter/packets.tsv.gz" | awk 'NR <= 30 { printf "%s", $NF >"value-" NR }'
