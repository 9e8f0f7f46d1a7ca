# shellcheck disable=SC2034
traits=(ends-pipe table hides-cuts)
stackcollapse "$DATA/fold/hydro-fp-v0.perf.txt.gz" >in
