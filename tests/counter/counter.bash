# What the tests of counter-merge and counter-stats share.
# shellcheck disable=SC2034

SAMPLES=$DATA/counter
FIGURES=count,missing,total,min,max,sumsq

# given TEXT: writes the file `in`, with printf's escapes.
given() {
    printf %b "$1" >in
}

# totals ARGUMENT...: counter-merge's rows on one line, as LABEL|...|COUNT|MISSING|TOTAL.
totals() {
    counter-merge "$@" | sed -E '1d; s/(\t[^\t]*){3}$//; y/\t/|/' | paste -s -d ' '
}

# each_fails [OPTION]... <<END: each line is INPUT|PATTERN, and counter-merge refuses it so.
each_fails() {
    local text pattern
    while IFS='|' read -r text pattern; do
        given "$text"
        fails "$pattern" counter-merge "$@" in
    done
}

# each_gives TOTALS [OPTION]... <<END: each line is an input with these totals and no warning.
each_gives() {
    local text
    while IFS= read -r text; do
        given "$text"
        totals "${@:2}" in 2>&1 | is "$1" || { echo "   input: $text" && return 1; }
    done
}
