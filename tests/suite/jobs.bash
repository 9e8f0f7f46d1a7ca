# For the tests that are looped over all filters. Each filter has one small, real job in jobs/.
# That script writes the input to `in`, may add options to `job`, and may list `traits`:
#   ends-pipe    empty input is an error
#   table        it prints a table
#   hides-cuts   its lines end in a bare number or name, which looks the same whole or cut
#   binary       its input is not text
# shellcheck disable=SC2034

mains=$(grep -l '^int main' "$ROOT"/filters/*/*.c | xargs -d '\n' basename -s .c)
mapfile -t FILTERS <<<"$mains"
PROGRAMS=("${FILTERS[@]}" starpu-state-stats perf2cfg)

# prepare FILTER: sets the arrays `job` and `traits`, and writes the job's result to `clean`.
prepare() {
    echo "# $1"
    job=("$1")
    traits=()
    # shellcheck source=/dev/null
    source "$ROOT/tests/suite/jobs/$1.bash"
    "${job[@]}" in >clean 2>/dev/null
    [[ -s clean ]]
}

has_trait() {
    [[ " ${traits[*]} " == *" $1 "* ]]
}

# for_each_filter FUNCTION: calls it with each filter's name, after `prepare`.
# ONLY="fold-top fold-prune" in the environment leaves the other filters out.
for_each_filter() {
    local filter
    for filter in "${FILTERS[@]}"; do
        [[ " ${ONLY:-$filter} " == *" $filter "* ]] || continue
        prepare "$filter"
        "$1" "$filter"
    done
}

# gives_clean COMMAND...
gives_clean() {
    "$@" >actual 2>/dev/null
    cmp clean actual
}
