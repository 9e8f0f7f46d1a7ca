#!/usr/bin/env bats
# What counter-stats takes for a run, and what it makes of the runs.
# shellcheck disable=SC2154

load ../helpers
load counter
load stats

@test "means, intervals and verdicts are those of an independent model" {
    python3 "$BATS_TEST_DIRNAME/counter_statistics.py"
}

@test "a small spread around a large mean is not lost" {
    runs :a:1000000000001,1000000000002,1000000000003 :b:0.1,0.1,0.1
    prints counter-stats in <<'END'
counter|count|mean|stddev|ci|min|max|median
a|3|1e+12|1|2.48414|1000000000001|1000000000003|1e+12
b|3|0.1|0|0|0.1|0.1|0.1
END
}

@test "one run has no deviation, and none has no mean" {
    for write in runs merged_rows; do
        $write :none:NA :one:-7
        prints counter-stats in <<'END'
counter|count|mean|stddev|ci|min|max|median
none|0||||||
one|1|-7|||-7|-7|-7
END
    done
}

@test "each merged row is one run, whatever else its key has" {
    merged_rows :t:1,2,2 :t:NA :t:4,6 :t:9
    prints counter-stats -q in <<'END'
counter|count|mean|stddev|ci|min|max|median
t|3|5.22222222222|3.67171|9.12104|1|9|5
END
    merged_rows :t:-1,-2,-2
    printf 'counter,value\nt,-3\nt,-10\n' >table
    counter-stats in table | columns count min max median | is '3 -10 -1 -3'
    counter-stats table in table | columns count min max median | is '5 -10 -1 -3'
}

@test "a key is pooled if all its observations are in one row, or with --pool" {
    merged_rows :t:1,2,2 :t:NA
    counter-stats -q in | columns count mean median | is '3 1.66666666667 -'
    merged_rows :t:1,2,2 :t:4,6 :t:9
    counter-stats --pool in | columns count mean median | is '6 4 -'
    runs :t:1,2,NA,6
    counter-stats -q --pool in | columns count mean median | is '3 3 -'
}

@test "the greatest values have a median, and outliers" {
    most=18446744073709551615
    runs "old:t:$most,$most,$most,$most,-$most" "new:t:-$most,-$most,$most,$most"
    counter-stats in | columns median | is '0 1.84467440737e+19'
    compare | columns outliers | is 0
    runs "old:t:$most,$most,$most,$most,-$most" "new:t:$most,$most"
    compare | columns ratio outliers | is '1 1'
}

@test "--by joins the keys of a label that numbers the runs, and threads are otherwise kept" {
    given 'config,thread,name,value\nold,1,a,1\nold,2,a,3\nnew,1,a,4\nnew,2,a,8\n'
    counter-stats in | columns thread count | is '1 1 2 1 1 1 2 1'
    counter-stats --by name in | columns name count median | is 'a 4 3.5'
    compare --by name | columns config name count ratio | is 'new a 2 3'
    fails "--by names 'nmae'" counter-stats --by nmae in
}

@test "a label may not have the name of a figure that is printed" {
    given 'config,median,verdict,value\nold,x,y,1\nnew,x,y,2\n'
    fails "label 'median' is named like a figure.*--by" counter-stats in
    fails "label 'verdict' is named like a figure.*--by" compare
    compare --by median | columns median ratio | is 'x 2'
}

@test "a mean that leaves out missing values draws a warning, which names a few" {
    runs :{a..g}:1,NA :h:NA
    warns 'leaves out missing values: counter=a, .*counter=e and 2 more$' counter-stats in
    runs old:t:1,NA new:t:1
    warns 'missing values: config=old counter=t$' compare
}

@test "--counter keeps the counters it names, which must be there" {
    runs :a:1 :b:2 :c:3
    counter-stats --counter c,a in | cut -f 1 | xargs | is 'counter a c'
    fails "--counter names 'A'" counter-stats --counter A in
}

@test "input must be a table of values or merged rows, and have a row" {
    fails '-:2: .*counter-import or counter-merge first' counter-stats <<<$'# run 1\nt 1'
    fails 'empty input' counter-stats <<<"counter,$FIGURES"
    fails 'empty input' counter-stats <<<name,value
    fails "-:3: .*'fast'" counter-stats <<<$'name,value\na,1\na,fast'
    given "counter,$FIGURES\nt,1,0,2,2,2,5\nt,1,0,3,3,3,9\n"
    fails 'in:2: sumsq is too large' counter-stats in
    warns 'skipped 1' counter-stats --skip-bad /dev/null in
    same "${lines[1]}" $'t\t1\t3\t\t\t3\t3\t3'
}

@test "joined, torn and hand-edited input is refused, as by counter-merge" {
    while IFS='|' read -r text pattern; do
        given "$text"
        fails "$pattern" counter-stats in
    done <<END
counter,$FIGURES\nt,1,0\nt,1,0,3,3,3,9\n|in:2: .*torn
time 5\ntime 6\nname,value\na,1\n|in:1: .*reads as data
name;value\na;1.234\na;1,5\n|thousands separator
name,value\na,1\n#a,100\na,2\n|in:3: .*begins with #
name,value\na,1\na,3\nMean,2\n|in:4: .*no observation
END
    given "counter,$FIGURES\nt,1,0,3,3,3,9"
    warns 'no newline' counter-stats in
}

@test "a ratio needs a base that is not 0, and an interval one that is surely not" {
    runs old:zero:0,0 new:zero:1,2 old:noisy:1,9 new:noisy:5,5 old:one:4 new:one:2,2 \
        old:fixed:-4,-4 new:fixed:-5,-5
    prints compare <<'END'
config|counter|count|mean|base|ratio|low|high|base_count|outliers|verdict
new|fixed|2|-5|-4|1.25|1.25|1.25|2|0|lower
new|noisy|2|5|5|1|||2|0|
new|one|2|2|4|0.5|||1|0|unsure
new|zero|2|1.5|0||||2|0|
END
}

@test "every other value is compared with the base, and what has no partner is named" {
    runs old:t:2 x:t:4 y:t:6 :t:8 old:gone:1 x:gone:1 :gone:1 y:gone:NA x:fresh:1 old:fresh:NA
    warns 'want of a base: config=x counter=fresh.*no count of: config=y counter=gone$' compare
    sed 1d <<<"$output" | cut -f 1,2,6 | xargs | is 'gone 1 t 4 x gone 1 x t 2 y t 3'
}

@test "no pair at all is an error" {
    runs old:a:1 new:b:1
    fails 'nothing can be compared with config=old' compare
    fails 'no row has config=odl' counter-stats --compare config=odl in
    fails 'no row has host=a' counter-stats --compare Host=a in
}

@test "a run is far only on a side of five, over 10% and over 7.5 deviations from both medians" {
    while IFS='|' read -r old new outliers; do
        runs "old:t:$old" "new:t:$new"
        compare | columns outliers | is "$outliers"
    done <<'END'
1,1,1,1,1.1|1,1|0
1,1,1,1,1.100000000000000001|1,1|1
1,1,1,1,0.5|1|1
1,1,1,9|1,1|0
96,98,100,102,115|100,100|0
96,98,100,102,115.1|100,100|1
1,1,1,1,2|2,2,2|0
1,1,1,1,5,6|1,1,1,1,7|3
1,1,1,1,1,5,6,70|1,1,1,1,7|0
END
}

@test "far runs are kept if they are no accident, or if a side is pooled" {
    usual=$(repeat 100,101, 40)
    slow=$(repeat 200, 20)
    runs "old:t:${usual}100" "new:t:$usual${slow}100"
    compare | columns count outliers verdict | is '101 0 higher'
    runs "old:t:${usual}100" "new:t:${usual}200"
    compare | columns count outliers verdict | is '80 1 -'
    compare --pool | columns count outliers | is '81 0'
}

@test "a base has its own outliers against each partner" {
    runs old:t:1,1,1,1,2 x:t:1,1 y:t:2,2 z:t:3,3
    compare | columns config base outliers | is 'x 1 1 y 1.2 0 z 1 1'
}

@test "among 10 rows, an interval is that of one row at a tenth of the risk" {
    runs old:t{0..9}:100,102,98 new:t{0..9}:106,108,104
    compare | sed -n 1,2p >among
    compare --counter t0 --confidence 0.995 | diff - among
    compare --counter t0 | columns verdict | is higher
    columns verdict <among | is -
}

@test "--geomean leaves out means that have no logarithm, and needs one that has" {
    suite a:1,1:2,2 b:1,1:8,8 c:0,0:1,1 d:1,1:0,0
    warns 'leaves out pairs with a mean of 0 or less: .*name=c .*name=d' compare --geomean
    same "$output" $'config\tcounter\tunit\tcount\tratio\tlow\thigh\tverdict\nnew\ttime\tns\t2\t4\t4\t4\thigher'
    suite a:4,4:5,5 b:5,5:4,4
    compare --geomean | columns ratio verdict | is '1 -'
    suite a:1:2 b:1,1:8,8
    compare --geomean | columns ratio low verdict | is '4 - unsure'
    suite a:1,1:2,2 c:-1,-1:1,1
    exits 3 'leaves out pairs .*name=c' compare --geomean --fail-above 5%
    suite c:0,0:1,1
    fails 'no geometric mean' compare --geomean
}

@test "a confidence or a gate that makes no sense is bad usage" {
    for confidence in 0 1 95 -0.5 high; do
        misused 'above 0 and below 1' counter-stats --confidence "$confidence" /dev/null
    done
    for limit in 0.05 -5% x%; do
        misused 'a percentage such as 5%' compare --fail-above "$limit"
    done
    misused 'less than 100%' compare --fail-below 100%
    misused 'less than 100%' compare --fail-worse 100%
    misused 'geomean needs --compare' counter-stats --geomean /dev/null
    misused 'svg needs --compare' counter-stats -f svg /dev/null
    misused 'title is for -f svg' compare --title x
    misused 'needs --compare' counter-stats --fail-below 5% /dev/null
    misused 'second run' compare --fail-above 5% --fail-below 5%
    misused 'only one of' compare --fail-worse 5% --fail-below 5%
    misused 'LABEL=VALUE' counter-stats --compare config /dev/null
}
