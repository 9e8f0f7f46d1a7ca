#!/usr/bin/env bats
# The recipes of counter-stats(1) and of --help, with the real hyperfine and perf. The clock may say
# anything here, so verdicts are checked only on what does not depend on it.
# shellcheck disable=SC2154

load ../helpers
load stats

# recipe WORD: writes `recipe`, the page's example that has this word, with 3 rounds for 20.
recipe() {
    awk -v word="$1" '/^\.Ed/ && index(text, word) { printf "%s", text }
        { text = text $0 "\n" } /^\.Bd/ { text = "" }' "$ROOT/man/counter-stats.1" |
        sed "s/\\\\(aq/'/g; s/\\\\e/\\\\/g; s/ 20)/ 3)/" >recipe
    [[ -s recipe ]]
}

# build NAME SCRIPT: writes NAME/bench, which also logs that it ran.
build() {
    mkdir -p "$1"
    printf '#!/bin/sh\necho %s >>order\n%s\n' "$1" "$2" >"$1/bench"
    chmod +x "$1/bench"
}

# Runs `recipe`, and leaves its table in `table`. The gate must have judged, whichever way.
follow_recipe() {
    run --separate-stderr bash recipe
    [[ $status == [03] || $stderr == *'far past the limit'* ]]
    sed -n '/^build\t/,$p' <<<"$output" >table
}

need_perf() {
    perf stat -e task-clock true 2>/dev/null || skip "perf cannot count here"
}

@test "hyperfine's builds take turns, and their wall time is gated" {
    build old 'sleep 0.01'
    build new 'sleep 0.01'
    recipe hyperfine
    follow_recipe
    uniq order | xargs | is 'old new old new old new'
    columns build counter unit count base_count <table | is 'new time ns 3 3'
    columns mean <table | cut -d . -f 1 | is_over 10000000

    counter-stats --help | sed -n '/^example: /,/^$/p' | sed 's/^example: //; s/ 20)/ 3)/' >recipe
    follow_recipe
    columns build counter count base_count <table | is 'new time 3 3'
}

@test "a real export passes against itself, and fails against itself an hour slower" {
    hyperfine -N --runs 10 --export-json old.json true >/dev/null 2>&1
    cp old.json new.json
    gate() {
        counter-import old.json new.json | counter-stats --compare file=old.json --fail-worse 5%
    }
    gate | columns ratio verdict | is '1 -'
    python3 - <<'END'
import json

export = json.load(open("old.json"))
export["results"][0]["times"] = [time + 3600 for time in export["results"][0]["times"]]
json.dump(export, open("new.json", "w"))
END
    exits 3 'name=true counter=time unit=ns is more than 5% above' gate
}

@test "perf's recipe gates wall time and CPU time" {
    need_perf
    build old 'echo noise'
    build new 'echo noise'
    recipe 'perf stat'
    follow_recipe
    xargs <order | is 'old new old new old new'
    columns counter count base_count <table | sed 's/:u//g' | is 'duration_time 3 3 task-clock 3 3'
}

@test "with perf, a build that has far more page faults fails" {
    need_perf
    build old /bin/true
    build new 'seq 30 | xargs -n 1 /bin/true'
    recipe 'perf stat'
    sed -i 's/duration_time,task-clock/page-faults/' recipe
    exits 3 'counter=page-faults.* is more than 5% above' bash recipe
}

@test "the lines of a run become one run, and an earlier study leaves no trace" {
    build old 'echo time 99; echo time 101'
    build new 'echo time 119; echo time 121'
    recipe counter-merge
    exits 3 'counter=time is more than 5% above' bash recipe
    build new 'echo time 100'
    bash recipe | columns count ratio verdict | is '3 1 -'
}

@test "no recipe passes a build that crashes" {
    build old 'echo time 1'
    for word in hyperfine counter-merge 'perf stat'; do
        [[ $word != perf* ]] || need_perf
        recipe "$word"
        build new 'echo time 1'
        follow_recipe
        has verdict table
        build new 'echo time 1; kill -KILL $$'
        run ! bash recipe
        [[ $output != *verdict* ]]
    done
}
