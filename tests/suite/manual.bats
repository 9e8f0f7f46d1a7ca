#!/usr/bin/env bats
# The README, the pages, --help and the completions say the same, and it is true.
# shellcheck disable=SC2154

load ../helpers
load jobs

help_options() {
    "$1" --help | sed '/^example: /,$d' | grep -oE '^  (-.,|   ) --[a-z_-]+' | grep -oE -- '-[a-z_-]+' | sort
}

page_options() {
    sed -En 's/^\.It (Fl . , )?(Fl -[a-z_-]+).*/\1\2/p' "$@" | sed 's/Fl /-/g; s/ , /\n/'
}

# bash_offers PROGRAM PREVIOUS WORD
bash_offers() (
    # shellcheck source=/dev/null
    source "$BUILD/completions/bash/$1"
    "_${1//-/_}" "$1" "$3" "$2"
    printf '%s\n' "${COMPREPLY[@]}" | sort
)

@test "every example prints what the README or its page shows" {
    python3 "$BATS_TEST_DIRNAME/examples.py" "$ROOT"
}

@test "each page has the options that --help has" {
    for program in "${PROGRAMS[@]}"; do
        help_options "$program" >options
        page_options "$ROOT/man/profpipe.7" | grep -Fx -f options >shared
        page_options "$ROOT/man/$program.1" | sort -u - shared | diff options -
        grep -q "Xr $program 1" "$ROOT/man/profpipe.7"
    done
}

@test "bash completes those options and their choices" {
    for program in "${PROGRAMS[@]}"; do
        help_options "$program" | grep -e -- >options
        bash_offers "$program" "$program" -- | diff options -
    done
    bash_offers rec-states -f t | xargs | is 'table tsv'
    bash_offers rec-states --by w | is worker
}

@test "fish completes them too" {
    command -v fish || skip "fish is not installed"
    offers() {
        HOME=$PWD fish -c "source $BUILD/completions/fish/$1.fish; complete -C '$*'" | cut -f 1 | sort
    }
    for program in "${PROGRAMS[@]}"; do
        help_options "$program" >options
        offers "$program" - | diff options -
    done
    offers rec-states --by w | is worker
}

@test "zsh is given them too" {
    command -v zsh || skip "zsh is not installed"
    for program in "${PROGRAMS[@]}"; do
        help_options "$program" >options
        zsh -fc '_arguments() { print -rl -- "$@" }; source $1' zsh "$BUILD/completions/zsh/_$program" |
            sed -En 's/^\*(-[a-z_-]+)[=+]?\[.*/\1/p' | sort | diff options -
    done
}
