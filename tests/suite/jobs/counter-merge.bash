# shellcheck disable=SC2034
traits=(table hides-cuts)
cat "$DATA/counter/work.tsv" >in
