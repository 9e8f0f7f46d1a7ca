# shellcheck disable=SC2034
traits=(table)
gzip -dc "$DATA/span/realistic.jsonl.gz" | sed -n 1,40p >in
