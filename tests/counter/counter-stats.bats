#!/usr/bin/env bats
# shellcheck disable=SC2154

load ../helpers
load counter

# store CONFIG:COUNTER:VALUE,VALUE...: writes `in`, with one row for each argument.
store() {
    local row config counter values
    for row; do
        IFS=: read -r config counter values <<<"$row"
        tr , '\n' <<<"$values" | sed "s/^/$counter /" | counter-merge ${config:+-l config="$config"}
    done >in
}

compare() {
    counter-stats --compare config=old "$@" in
}

@test "means, intervals and verdicts are those of an independent model" {
    python3 "$BATS_TEST_DIRNAME/counter_statistics.py"
}

@test "a small spread around a large mean is not lost" {
    store :a:1000000000001,1000000000002,1000000000003 :b:0.1,0.1,0.1
    prints counter-stats in <<'END'
counter|count|mean|stddev|ci|min|max
a|3|1e+12|1|2.48414|1000000000001|1000000000003
b|3|0.1|0|0|0.1|0.1
END
}

@test "one observation has no deviation, and none has no mean" {
    store :none:NA :one:-7
    prints counter-stats in <<'END'
counter|count|mean|stddev|ci|min|max
none|0|||||
one|1|-7|||-7|-7
END
}

@test "each of several rows is one observation, until they are merged" {
    store :t:1,2,2 :t:NA :t:4,6 :t:9
    prints counter-stats -q in <<'END'
counter|count|mean|stddev|ci|min|max
t|3|5.22222222222|3.67171|9.12104|1|9
END
    counter-merge in | counter-stats -q | sed 1d | cut -f 2,3 | is $'6\t4'
}

@test "a mean that leaves out missing values draws a warning, which names a few" {
    store :{a..g}:1,NA :h:NA
    warns 'leaves out missing values: counter=a, .*counter=e and 2 more$' counter-stats in
    store old:t:1,NA new:t:1
    warns 'missing values: config=old counter=t$' compare
}

@test "--counter keeps the counters it names, which must be there" {
    store :a:1 :b:2 :c:3
    counter-stats --counter c,a in | cut -f 1 | xargs | is 'counter a c'
    fails "--counter names 'A'" counter-stats --counter A in
}

@test "only merged input with rows is taken" {
    fails '-:2: expected a header.*counter-merge first' counter-stats <<<$'# run 1\nt 1'
    fails 'empty input' counter-stats <<<"counter,$FIGURES"
    given "counter,$FIGURES\nt,1,0,2,2,2,5\nt,1,0,3,3,3,9\n"
    fails 'in:2: sumsq is too large' counter-stats in
    warns 'skipped 1' counter-stats --skip-bad /dev/null in
    same "${lines[1]}" $'t\t1\t3\t\t\t3\t3'
}

@test "a ratio needs a base that is not 0, and an interval one that is surely not" {
    store old:zero:0,0 new:zero:1,2 old:noisy:1,9 new:noisy:5,5 old:one:4 new:one:2,2 \
        old:fixed:-4,-4 new:fixed:-5,-5
    prints compare <<'END'
config|counter|count|mean|base|ratio|low|high
new|fixed|2|-5|-4|1.25|1.25|1.25
new|noisy|2|5|5|1||
new|one|2|2|4|0.5||
new|zero|2|1.5|0|||
END
}

@test "every other value is compared with the base, and what has no partner is named" {
    store old:t:2 x:t:4 y:t:6 :t:8 old:gone:1 x:gone:1 :gone:1 y:gone:NA x:fresh:1 old:fresh:NA
    warns 'want of a base: config=x counter=fresh.*no count of: config=y counter=gone$' compare
    sed 1d <<<"$output" | cut -f 1,2,6 | xargs | is 'gone 1 t 4 x gone 1 x t 2 y t 3'
}

@test "no pair at all is an error" {
    store old:a:1 new:b:1
    fails 'nothing can be compared with config=old' compare
    fails 'no row has config=odl' counter-stats --compare config=odl in
    fails 'no row has host=a' counter-stats --compare Host=a in
}

@test "the gate prints its table, names the rows that fail, even when quiet, and exits 3" {
    counter-merge --file-labels 'runs/(?<config>[AB])' "$SAMPLES"/runs/*.csv >in
    exits 3 '^counter-stats: config=B counter=page-faults is more than 10% above its base$' \
        counter-stats -q --compare config=A --fail-above 10% in
    same "${#lines[@]}" 3
    warns '^$' counter-stats --compare config=A --fail-above 30% in
    warns '^$' counter-stats --compare config=A --fail-below 0% in
}

@test "the limit is exact, in both directions" {
    store old:t:0.1,0.1 new:t:0.11,0.11
    warns '^$' compare --fail-above 10%
    exits 3 above compare --fail-above 9.999999999999999999%
    store old:t:0.3,0.3 new:t:0.27,0.27
    warns '^$' compare --fail-below 10%
    exits 3 below compare --fail-below 9.999999999999999999%
}

@test "the gate sees a rise from a base of 0, or from one lost in noise" {
    store old:a:0,0 new:a:0,0 old:b:0,0 new:b:3,3 old:c:-1,2 new:c:900,901
    exits 3 '^[^ ]* config=new counter=b is .* config=new counter=c is' compare --fail-above 5%
}

@test "a mean past the limit but within the noise passes with a warning" {
    store old:t:100,101 new:t:90,200
    warns 'take more runs of: config=new counter=t$' compare --fail-above 5%
}

@test "a gate never passes blind" {
    while IFS='|' read -r rows options pattern; do
        # shellcheck disable=SC2086
        store old:t:1,1 new:t:1,1 $rows
        # shellcheck disable=SC2086
        fails "$pattern" compare --fail-above 5% $options
    done <<'END'
old:u:1,1||no count of: config=new counter=u$
old:u:1,1 new:u:NA||no count of: config=new counter=u$
mid:u:1,1|--counter t|no count of: config=mid counter=t$
old:u:1,1 new:u:1||two observations on each side.*config=new counter=u$
old:u:1 new:u:1,1||two observations on each side.*config=old counter=u$
old:u:1,-3 new:u:1,1||negative base
new:u:1,1|--counter t,u|--counter names 'u', but the gate has no pair
END
}

@test "a new benchmark, or a counter that is left out, does not stop the gate" {
    store old:t:1,1 new:t:1,1 new:fresh:1
    warns 'want of a base: config=new counter=fresh$' compare --fail-above 5%
    store old:t:1,1 new:t:1,1 :loose:1 old:gone:1
    warns '^$' compare --fail-above 5% --counter t
}

@test "one counter may be the base of another" {
    store :before:2,2 :after:3,3 :other:1
    exits 3 'counter=after is more than 5% above' \
        counter-stats --compare counter=before --counter before,after --fail-above 5% in
}

@test "the table for people says which rows have changed" {
    store old:{doubt,down,same,up}:100,101 old:few:100 new:few:300 new:doubt:90,200 \
        new:down:50,51 new:same:100,101 new:up:200,201
    remarks() { compare -q -f table "$@" | awk 'NR > 1 { print $2, ($NF ~ /%/ ? "-" : $NF) }' | xargs; }
    remarks | is 'doubt - down lower few unsure same - up higher'
    run --separate-stderr -3 remarks --counter doubt,down,up --fail-above 5%
    same "$output" 'doubt unsure down lower up FAILS'
}

@test "a confidence or a gate that makes no sense is bad usage" {
    for confidence in 0 1 95 -0.5 high; do
        misused 'above 0 and below 1' counter-stats --confidence "$confidence" /dev/null
    done
    for limit in 0.05 -5% x%; do
        misused 'a percentage such as 5%' compare --fail-above "$limit"
    done
    misused 'less than 100%' compare --fail-below 100%
    misused 'needs --compare' counter-stats --fail-below 5% /dev/null
    misused 'second run' compare --fail-above 5% --fail-below 5%
    misused 'LABEL=VALUE' counter-stats --compare config /dev/null
}
