# shellcheck disable=SC2034
job+=(-s 100)
traits=(ends-pipe table hides-cuts)
rec-states --by worker "$DATA/rec/chol-small-eager-2.rec.gz" >in
