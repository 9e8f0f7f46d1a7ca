# shellcheck disable=SC2034
traits=(ends-pipe table hides-cuts)
stackcollapse "$DATA/fold/postgres-dwarf.perf.txt.gz" >in
