#!/usr/bin/env bats
# The recipes of profpipe(7) for all cores. Those for many hosts are in ../ci/ssh.bats.

load ../helpers

spread() {
    PARALLEL_HOME=$PWD parallel -j2 --pipepart "$@"
}

@test "perf script text gives the same operators and stacks in parts" {
    gzip -dc "$DATA/fold/hydro-fp-v0.perf.txt.gz" >perf.txt
    stackcollapse -e cpu-clock perf.txt >whole
    spread -a perf.txt --block 100k --recend '\n\n' stackcollapse -e cpu-clock >parts
    run -1 cmp whole parts
    fold-opmap whole >operators
    fold-opmap parts | cmp - operators
    fold-prune parts | cmp - whole
}

@test "lines and tables of counters merge to the same bytes in parts" {
    gzip -dc "$DATA/counter/packets.tsv.gz" >lines
    spread -a lines --block 20k counter-merge >parts
    grep -c sumsq parts | is_over 2
    counter-merge lines >whole
    counter-merge parts | cmp - whole

    split -n l/5 lines run-
    PARALLEL_HOME=$PWD parallel -j2 -X counter-merge ::: run-* | counter-merge | cmp - whole

    { echo bench,value && seq 9000 | sed -E 's/.*(.)$/b\1,&.25/'; } >table
    counter-merge table >whole
    spread -a table --block 20k --header : counter-merge | counter-merge | cmp - whole
}
