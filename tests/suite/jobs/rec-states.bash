# shellcheck disable=SC2034
traits=(table)
gzip -dc "$DATA/rec/own-names-2.rec.gz" >in
