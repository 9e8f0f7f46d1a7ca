# shellcheck disable=SC2034
job+=(--no-generics --squash)
traits=(hides-cuts)
stackcollapse "$DATA/fold/postgres-dwarf.perf.txt.gz" >in
