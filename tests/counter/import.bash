# What the tests of counter-import share.
# shellcheck disable=SC2034,SC2119,SC2120

TOOLS=$DATA/counter/tools

# rows ARGUMENT...: counter-import's rows on one line, with | between their cells.
rows() {
    counter-import "$@" | sed '1d; y/\t/|/' | paste -s -d ' '
}

# sample_rows FILE LINES: those rows of a sample, chosen as sed does it.
sample_rows() {
    counter-import -q <"$TOOLS/$1" | sed -n "$2" | tr '\t' '|' | paste -s -d ' '
}

# each_imports <<END: each line is INPUT => ROWS, and draws no warning.
each_imports() {
    local line
    while IFS= read -r line; do
        given "${line% => *}"
        rows <in 2>&1 | is "${line#* => }" || { echo "   input: $line" && return 1; }
    done
}

# each_is_refused <<END: each line is INPUT => PATTERN.
each_is_refused() {
    local line
    while IFS= read -r line; do
        given "${line% => *}"
        fails "${line#* => }" counter-import in
    done
}
