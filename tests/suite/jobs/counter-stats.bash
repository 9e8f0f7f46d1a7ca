# shellcheck disable=SC2034
traits=(ends-pipe table hides-cuts)
cat "$DATA/counter/format-1.tsv" >in
