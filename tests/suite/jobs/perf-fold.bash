# shellcheck disable=SC2034
job+=(--symfs "$DATA/perf/root")
traits=(binary)
gzip -dc "$DATA/perf/shop.data.gz" >in
