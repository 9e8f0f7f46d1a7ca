#!/usr/bin/env bats

load ../helpers

@test "it prints the states, and writes only the files that are asked for" {
    cp "$DATA/rec/chol-small-eager-2.rec.gz" "my trace.gz"
    rec-states "my trace.gz" >states
    starpu-state-stats "my trace.gz" | cmp - states
    [[ ! -e times.csv && ! -e efficiencies.csv ]]
    starpu-state-stats --time "my trace.gz" >/dev/null
    rec-eff -t states | cmp - times.csv
    [[ ! -e efficiencies.csv ]]
    gzip -dc "my trace.gz" | starpu-state-stats -tes=45 - >/dev/null
    rec-eff -s 45 states | cmp - efficiencies.csv
}

@test "a filter's failure is the script's, and leaves no file" {
    fails '-:1: ' starpu-state-stats -te - <<<nonsense
    exits 1 'no task time' starpu-state-stats -e /dev/null
    exits 2 'above 0' starpu-state-stats -s 0 /dev/null
    misused 'one trace' starpu-state-stats -t
    [[ ! -e times.csv && ! -e efficiencies.csv ]]
}
