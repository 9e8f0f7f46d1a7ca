# shellcheck disable=SC2034
traits=(ends-pipe table)
cfg-annotate -q -p "$DATA/cfg/bench.perf.data.gz" "$DATA/cfg/bench-x86_64-short.cfg.gz" >in
