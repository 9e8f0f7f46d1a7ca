#!/usr/bin/env bats
# The tables for people and the plots of counter-stats.
# shellcheck disable=SC2154

load ../helpers
load stats

# plot ARGUMENT...: the text of a well-formed picture, with a line for each element.
plot() {
    compare -q -f svg "$@" >plot.svg
    python3 - <<'END'
import re
from xml.etree import ElementTree

for element in ElementTree.parse("plot.svg").iter():
    assert not re.search(r"nan|inf", " ".join(element.attrib.values())), element.attrib
    if element.tag.endswith("}text"):
        print(element.text or "")
END
}

@test "the table says once what all rows share, and ends with the geometric mean" {
    suite doubt:100,101:90,200 down:100,101:50,51 same:100,101,100,101,300:100,101 up:100,101:200,201
    COLUMNS=80 exits 3 name=up compare -f table --fail-worse 5%
    prints echo "$output" <<'END'
config=new counter=time against config=old
name          count     mean    base   ratio      low     high
doubt             2   145 ns  100 ns  +44.3%  -440.8%  +530.0%  unsure
down              2  50.5 ns  100 ns  -49.8%   -54.6%   -44.7%  lower
same            2/4   100 ns  100 ns   +0.0%    -8.6%    +9.0%
up                2   200 ns  100 ns  +99.5%   +90.0%  +109.7%  FAILS
geomean of 4                           +9.7%   -38.0%   +94.1%
Confidence: 95% for all intervals at once. Limit: 5% worse. Outliers: 1.
Where there are two counts, the second is the base's.
END
}

@test "a counter with one pair has no geometric mean, and a lone row keeps its name" {
    suite sort:100:110
    prints compare -f table <<'END'
config=new counter=time against config=old
name  count    mean    base   ratio
sort      1  110 ns  100 ns  +10.0%  unsure
Confidence: 95%.
END
    runs old:t:1,1 a:t:2,2 b:t:2,2 old:u:1,1 a:u:1,1 b:u:1,1
    compare -f table | sed -n '1p; /geomean/p' | is 'Against config=old'
}

@test "a summary says once what all rows share" {
    suite sort:1000,3000:2000,2000
    prints counter-stats -f table in <<'END'
name=sort counter=time
config  count     mean   stddev       ci      min      max   median
new         2  2.00 µs     0 ns     0 ns  2.00 µs  2.00 µs  2.00 µs
old         2  2.00 µs  1.41 µs  12.7 µs  1.00 µs  3.00 µs  2.00 µs
END
}

@test "colours say what is good only under a gate" {
    suite down:100,100:50,50
    in_colour 80 counter-stats --compare config=old --fail-worse 5% in | has $'\e\\[32mlower'
    in_colour 80 counter-stats --compare config=old in | has $'\e\\[33mlower'
}

@test "Markdown has every label, and the counts of outliers only if there are any" {
    suite 'a|b:1,1:1,1' c:1,1:4,4
    compare -f markdown | sed -n '3p; 5,7p' >table
    diff - table <<'END'
| config | name | counter | count | mean | base | ratio | low | high |  |
| new | a\|b | time | 2 | 1 ns | 1 ns | +0.0% | +0.0% | +0.0% |  |
| new | c | time | 2 | 4 ns | 1 ns | +300.0% | +300.0% | +300.0% | higher |
| new | geomean of 2 | time |  |  |  | +100.0% | +100.0% | +100.0% | higher |
END
    suite a:1,1,1,1,9:1,1
    compare -f markdown | has -F '| 2 | 1 ns | 1 ns | +0.0% | +0.0% | +0.0% | 4 | 1 |'
}

@test "the plot has a row for every pair, however little is known of it" {
    suite '<b>&x:10,10:8,8' from-zero:0,0:5,5 huge:1,1:450,450 noisy:1,30:10,12 once:10:11 \
        wide:10,10.1:5,20
    plot >texts
    for text in '<b>&x' -20.0% from-zero 'the base is 0' 450× unbounded 'only one run' wide \
        'geomean of 5' 'config=new counter=time against config=old'; do
        has -Fx -e "$text" texts
    done
    plot --geomean --title 'A & B' | has -Fx 'A & B'
}

@test "a gate adds its limit to the plot, and exits 3 after the whole picture" {
    suite sort:100,100:150,150
    plot | has -x higher
    run -1 grep -c stroke-dasharray plot.svg
    exits 3 'name=sort' compare -f svg --fail-worse 5%
    [[ $output == *stroke-dasharray*FAILS*'Limit: 5% worse.'*'</svg>' ]]
}

@test "a tall plot repeats its axis, and long names stay apart" {
    long=$(repeat x 80)
    suite "$long"{1..130}"$long":1,1:1,1
    plot >texts
    grep -c 'change of the mean' texts | is 3
    grep ^x texts | sort -u | wc -l | is 130
}

@test "a label that is a bare number is named in the plot" {
    printf '%s\n' config,threads,value {old,new},{2,4},{1,1} >in
    plot | has -x threads=4
}

@test "a terminal is not sent SVG" {
    suite sort:1:1
    run -2 on_screen 80 counter-stats --compare config=old -f svg in
    [[ $output == *'cannot show SVG'* ]]
}
