# One small, real job for each filter, for the tests that are looped over all of them.
# shellcheck disable=SC2034

FILTERS=(stackcollapse fold-opmap rec-states rec-eff rec-timeline cfg-annotate cfg-hot cfg-dot
    counter-merge counter-stats span-summary)
PROGRAMS=("${FILTERS[@]}" starpu-state-stats perf2cfg)
PIPE_ENDS=' fold-opmap rec-eff cfg-annotate cfg-hot cfg-dot counter-stats '

sample_for() {
    case $1 in
    stackcollapse) gzip -dc "$DATA/fold/dso-space.perf.txt.gz" ;;
    fold-opmap) stackcollapse "$DATA/fold/hydro-fp-v0.perf.txt.gz" ;;
    rec-states | rec-timeline) gzip -dc "$DATA/rec/own-names-2.rec.gz" ;;
    rec-eff) rec-states --by worker "$DATA/rec/chol-small-eager-2.rec.gz" ;;
    cfg-annotate) gzip -dc "$DATA/cfg/bench-x86_64-short.cfg.gz" ;;
    cfg-hot | cfg-dot)
        cfg-annotate -q -p "$DATA/cfg/bench.perf.data.gz" "$DATA/cfg/bench-x86_64-short.cfg.gz"
        ;;
    counter-merge) cat "$DATA/counter/work.tsv" ;;
    counter-stats) cat "$DATA/counter/format-1.tsv" ;;
    span-summary) gzip -dc "$DATA/span/realistic.jsonl.gz" | sed -n 1,40p ;;
    esac
}

# prepare FILTER: sets the array `job`, writes its input to `in`, and its result to `clean`.
prepare() {
    echo "# $1"
    job=("$1")
    case $1 in
    cfg-annotate) job+=(-p "$DATA/cfg/bench-zstd.perf.data") ;;
    rec-eff) job+=(-s 100) ;;
    esac
    sample_for "$1" >in
    "${job[@]}" in >clean 2>/dev/null
    [[ -s clean ]]
}

# for_each_filter FUNCTION: calls it with each filter's name, after `prepare`.
for_each_filter() {
    local filter
    for filter in "${FILTERS[@]}"; do
        prepare "$filter"
        "$1" "$filter"
    done
}

# gives_clean COMMAND...
gives_clean() {
    "$@" >actual 2>/dev/null
    cmp clean actual
}
