# shellcheck disable=SC2034
gzip -dc "$DATA/rec/own-names-2.rec.gz" >in
