# shellcheck disable=SC2034
traits=(ends-pipe hides-cuts)
stackcollapse "$DATA/fold/hydro-fp-v0.perf.txt.gz" | sed -n 1,3p >in
