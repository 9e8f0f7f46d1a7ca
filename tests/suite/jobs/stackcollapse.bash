# shellcheck disable=SC2034
gzip -dc "$DATA/fold/dso-space.perf.txt.gz" >in
