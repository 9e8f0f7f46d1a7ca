#!/usr/bin/env bats
# What every filter promises.
# shellcheck disable=SC2154,SC2317

load ../helpers
load jobs

@test "--help has a usage line and an example, and --version names the suite" {
    for program in "${PROGRAMS[@]}"; do
        run --separate-stderr -0 "$program" --help
        [[ ${lines[0]} == "usage: $program "* && $output == *"example: "* && -z $stderr ]]
        "$program" -h | is "$output"
        "$program" --version | has -xE "$program \(profpipe\) [0-9.]+"
    done
}

@test "an unknown option is bad usage, and points to --help" {
    for program in "${PROGRAMS[@]}"; do
        misused "^$program: .*--no-such.*--help" "$program" --no-such
        misused "^$program: " "$program" -%
    done
    misused 'needs an argument' rec-states --by
    misused 'takes no argument' rec-states --no-windows=1
    misused "takes state\|rank\|worker, not 'x'" rec-states --by x
}

@test "standard input, a dash and a .gz operand give the file's result" {
    check() {
        gzip <in >in.gz
        gives_clean "${job[@]}" <in
        gzip -dc in.gz | gives_clean "${job[@]}" -
        gives_clean "${job[@]}" in.gz
    }
    for_each_filter check
}

@test "a gzip stream may have several members and padding, but no damage" {
    check() {
        { head -c 300 in | gzip && tail -c +301 in | gzip && printf '\0\0'; } >two.gz
        gives_clean "${job[@]}" two.gz
        gzip <in | head -c -9 >cut.gz
        exits 1 'cut.gz: .*cut short' "${job[@]}" cut.gz
        { gzip <in && echo more; } >long.gz
        exits 1 'long.gz: damaged' "${job[@]}" long.gz
    }
    for_each_filter check
}

@test "CRLF, a byte order mark and a missing final newline change nothing" {
    check() {
        has_trait binary && return
        sed 's/$/\r/' in >crlf
        { printf '\xef\xbb\xbf' && cat in; } >marked
        printf %s "$(<in)" >unended
        gives_clean "${job[@]}" crlf
        gives_clean "${job[@]}" marked
        # cfg-annotate copies the last line as it came.
        [[ $1 != cfg-annotate ]] || truncate -s -1 clean
        gives_clean "${job[@]}" unended
    }
    for_each_filter check
}

@test "empty input is an error only at the end of a pipe" {
    check() {
        if has_trait ends-pipe; then
            fails 'empty' "${job[@]}" /dev/null
        else
            exits 0 '^$' "${job[@]}" /dev/null
        fi
    }
    for_each_filter check
}

@test "a missing file and a folder are errors that name them" {
    check() {
        fails "^$1: absent: .*No such file" "${job[@]}" absent
        fails "^$1: \.: .*directory" "${job[@]}" .
    }
    for_each_filter check
}

@test "binary data, UTF-16 and CR line ends are refused by name" {
    check() {
        has_trait binary && return
        gzip <in >packed
        fails "^$1: packed:[0-9]+: binary.*zcat" "${job[@]}" packed
        iconv -f LATIN1 -t UTF-16 <in >wide
        fails "^$1: wide:1: UTF-16" "${job[@]}" wide
        tr '\n' '\r' <in >classic
        fails "^$1: classic:1: .*CR alone" "${job[@]}" classic
    }
    for_each_filter check
}

@test "text of another kind is an error, even with --skip-bad" {
    check() {
        exits 1 "^$1: " "${job[@]}" --skip-bad <<<'Once upon a time'
    }
    for_each_filter check
}

@test "a full disk is an error" {
    check() {
        exits 1 'No space left' sh -c '"$@" >/dev/full' sh "${job[@]}" in
    }
    for_each_filter check
}

@test "a closed pipe ends a filter quietly, by SIGPIPE" {
    check() {
        python3 - "${job[@]}" -q in <<'END'
import os, signal, subprocess, sys
reader, writer = os.pipe()
os.close(reader)
result = subprocess.run(sys.argv[1:], stdout=writer, stderr=subprocess.PIPE)
assert (result.returncode, result.stderr) == (-signal.SIGPIPE, b""), result
END
    }
    for_each_filter check
}

@test "the locale changes nothing, and no file is left behind" {
    check() {
        mkdir scratch
        LC_ALL=C.UTF-8 TMPDIR=. env -C scratch "${job[@]}" -q ../in | cmp - clean
        rmdir scratch
    }
    for_each_filter check
}

@test "a file that is cut at any byte gives an error, a warning or what is there" {
    check() {
        python3 "$BATS_TEST_DIRNAME/cuts.py" in "${traits[*]}" "${job[@]}"
    }
    for_each_filter check
}
