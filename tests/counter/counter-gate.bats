#!/usr/bin/env bats
# The regression gate of counter-stats.
# shellcheck disable=SC2154

load ../helpers
load counter
load stats

@test "the gate prints its table, names the rows that fail, even when quiet, and exits 3" {
    for file in "$SAMPLES"/runs/*.csv; do
        counter-merge --file-labels 'runs/(?<config>[AB])' "$file"
    done >in
    exits 3 '^counter-stats: config=B counter=page-faults is more than 10% above its base$' \
        counter-stats -q --compare config=A --fail-above 10% in
    same "${#lines[@]}" 3
    warns '^$' counter-stats --compare config=A --fail-above 30% in
    warns '^$' counter-stats --compare config=A --fail-below 0% in
}

@test "the limit is exact, in both directions" {
    runs old:t:0.1,0.1 new:t:0.11,0.11
    warns '^$' compare --fail-above 10%
    exits 3 above compare --fail-above 9.999999999999999999%
    runs old:t:0.3,0.3 new:t:0.27,0.27
    warns '^$' compare --fail-below 10%
    exits 3 below compare --fail-below 9.999999999999999999%
}

@test "runs whose means have no end in decimals are exactly at the limit too" {
    merged_rows old:t:33,33,34 old:t:33,33,34 new:t:38,38,39 new:t:38,38,39
    warns '^$' compare --fail-above 15%
    exits 3 above compare --fail-above 14.9999999999%
}

@test "--fail-worse gates a fall where the unit ends in /s, and a rise elsewhere" {
    echo config,counter,unit,value >in
    for unit in ns ops/s ops/step; do
        printf '%s\n' old,{fell,rose},$unit,{100,100} new,fell,$unit,{80,80} new,rose,$unit,{120,120}
    done >>in
    exits 3 'fell unit=ops/s is more than 5% below.*rose unit=ns is more than 5% above' \
        compare --fail-worse 5%
    columns verdict <<<"$output" | is 'lower fails lower fails higher fails'
}

@test "the gate sees a rise from a base of 0, or from one lost in noise" {
    runs old:a:0,0 new:a:0,0 old:b:0,0 new:b:3,3 old:c:-1,2 new:c:900,901
    exits 3 '^[^ ]* config=new counter=b is .* config=new counter=c is' compare --fail-above 5%
}

@test "one slow run in the base does not hide a regression" {
    runs old:t:100,101,99,100,102,98,100,300 new:t:120,121,119,120,122,118
    exits 3 above compare --fail-worse 5%
    columns ratio base_count outliers <<<"$output" | is '1.2 7 1'
}

@test "a mean past the limit but within the noise passes with a warning" {
    runs old:t:100,101 new:t:90,200
    warns 'take more runs of: config=new counter=t$' compare --fail-above 5%
}

@test "few runs that are all far past the limit are no pass, unless another row fails" {
    runs old:t:90,100 new:t:157.5,900
    warns 'within the noise' compare --fail-above 5%
    runs old:t:90,100 new:t:157.51,900
    exits 1 'far past the limit.*take more runs of: config=new counter=t$' compare --fail-above 5%
    same "${#lines[@]}" 2
    exits 1 'take more runs of: config=new counter=t$' compare --fail-above 5% --geomean
    runs old:t:150,900 new:t:90,95
    warns 'within the noise' compare --fail-below 5%
    runs old:t:150,900 new:t:90,94.9
    exits 1 'take more runs' compare --fail-below 5%
    runs old:t:90,100 new:t:200,900 old:u:1,1 new:u:2,2
    exits 3 'counter=u is more than' compare --fail-above 5%
}

@test "a gate refuses a key that is all in one row, and a comparison warns of it" {
    for rows in 'old:t:1,1 new:t:1 new:t:1' 'old:t:1 old:t:1 new:t:1,1'; do
        # shellcheck disable=SC2086
        merged_rows $rows
        fails 'a row for each run, or say --pool.*counter=t$' compare --fail-above 5%
        warns 'a row for each run, or say --pool' compare
        warns '^$' compare --pool --fail-above 5%
    done
}

@test "a gate never passes blind" {
    while IFS='|' read -r rows options pattern; do
        # shellcheck disable=SC2086
        runs old:t:1,1 new:t:1,1 $rows
        # shellcheck disable=SC2086
        fails "$pattern" compare --fail-above 5% $options
    done <<'END'
old:u:1,1||no count of: config=new counter=u$
old:u:1,1 new:u:NA||no count of: config=new counter=u$
mid:u:1,1|--counter t|no count of: config=mid counter=t$
old:u:1,1 new:u:1||two runs on each side.*--by.*config=new counter=u$
old:u:1 new:u:1,1||two runs on each side.*config=old counter=u$
old:u:1,-3 new:u:1,1||negative base
old:u:1,1,1,NA new:u:1,1,NA||greater share of missing values.*config=new counter=u$
old:u:0,0 new:u:1,1|--counter t,u --geomean|--counter names 'u', but the gate has no pair
new:u:1,1|--counter t,u|--counter names 'u', but the gate has no pair
END
}

@test "the same share of missing values as the base's is no error" {
    runs old:t:1,1,NA new:t:1,1,1,1,NA,NA
    warns 'leaves out missing values' compare --fail-above 5%
}

@test "a new benchmark, or a counter that is left out, does not stop the gate" {
    runs old:t:1,1 new:t:1,1 new:fresh:1
    warns 'want of a base: config=new counter=fresh$' compare --fail-above 5%
    runs old:t:1,1 new:t:1,1 :loose:1 old:gone:1
    warns '^$' compare --fail-above 5% --counter t
}

@test "one counter may be the base of another" {
    runs :before:2,2 :after:3,3 :other:1
    exits 3 'counter=after is more than 5% above' \
        counter-stats --compare counter=before --counter before,after --fail-above 5% in
}

@test "the geometric mean fails where no pair does, and forgives one that does" {
    suite b{1..12}:97,100,103:107,110,113
    warns 'within the noise' compare --fail-worse 5%
    exits 3 '^counter-stats: config=new counter=time unit=ns is more than 5% above' \
        compare --fail-worse 5% --geomean
    suite b{1..11}:100,100:100,100 slow:100,100:150,150
    exits 3 name=slow compare --fail-worse 5%
    warns '^$' compare --fail-worse 5% --geomean
    suite b{1..12}:100,100:105,105
    warns '^$' compare --fail-worse 5% --geomean
}

@test "the script that measures the gate's rates runs" {
    "$ROOT/scripts/gate-rates" --program "$BUILD/bin/counter-stats" --trials 2 >rates
    sed -n 2p rates | is $'1\t3\t2%\t0%\t0.0%\t0.0%\t100.0%'
}
