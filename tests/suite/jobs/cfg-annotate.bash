# shellcheck disable=SC2034
job+=(-p "$DATA/cfg/bench-zstd.perf.data")
traits=(ends-pipe)
gzip -dc "$DATA/cfg/bench-x86_64-short.cfg.gz" >in
