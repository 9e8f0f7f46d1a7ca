#!/usr/bin/env bats
# counter-merge on tables: other programs', and its own.
# shellcheck disable=SC2154

load ../helpers
load counter

@test "a table gives the same result however it was saved" {
    each_gives 'sort|time|1|1|1200.5' <<'END'
bench,counter,value\nsort,time,1200.5\nsort,time,\n
Value\tBENCH\tCounter\n1200.5\tsort\ttime\nn/a\tsort\ttime\n
bench\tcounter\tvalue\t\nsort\ttime\t1200.5\t\t\t\nsort\ttime\t\n\t\t\n
"bench"\t"counter"\t"value"\n"sort"\t"time"\t"1200.5"\n"sort"\ttime\t""\n
bench\t counter\t value\nsort\t time\t 1200.5\nsort\t time\t NA\n
 bench , "counter" , value\n sort , "time" , 1200.5\n,,\nsort,time,#N/A\n
bench,counter,value,,\nsort,time,1200.5,,\nsort,time,,,\n
bench,,counter,,value\nsort,,time,,1200.5\nsort,,time,,\n
sep=;\r\nbench;counter;value\r\nsort;time;1200,5\r\nsort;time;\r\n
Results, 3 March\n\n,,\nbench,counter,value\nsort,time,1.2005E+03\nsort,time,NA\n
Run of January 4, 2027\nbench,counter,value\nsort,time,1200.5\n# a remark, "unclosed\nsort,time,NA\n
Results\nbench  counter  value\nsort   time    1200.5\nsort   time    <not counted>\n
END
}

@test "the first line tells a header from an observation" {
    each_gives 'value|2|0|3' <<'END'
value\n1\n2\n
Results\n\nvalue\n1\n2\n
value 1\nvalue 2\n
value 1\n# name,value\nvalue 2\n
counter value\nvalue 1\nvalue 2\n
END
}

@test "quotes and escapes are decoded" {
    each_gives 'a"b,\nc|value|1|0|1' <<'END'
name,value\n"a""b,\nc",1\n
name\tvalue\na"b,\\nc\t1\n
name\tvalue\n"a""b,\\nc"\t1\n
END
}

@test "a header may recur with other columns, and a good row may begin with #" {
    given 'name,value\n#1,1\n# value, and more\nname,value\n#1,2\nvalue;host;name\n4;;#1\nhost\tvalue\nb\t8\n'
    totals in | is '|#1|value|3|0|7 b||value|1|0|8'
}

@test "what would give a wrong number is refused by name" {
    each_fails <<'END'
name,value\na,1,200\n|in:2: the row has 3 cells and the header 2; a thousands separator
name,value\na,"1,200.5"\n|in:2: value '1,200.5' has thousands separators
name;value\na;1.200,5\n|in:2: .*thousands separators
name;value\na;1.200\nb;3,5\n|in:2: a number has a point here and one on line 3 a comma
name\tvalue\na\t3,5\n|in:2: .*decimal comma
name,value\n,ms\na,1\n|in:2: .*second header row
name,host,value\na,x,1\nb,2\n|in:3: the row has 2 cells and the header 3$
name,value\na,1\nvalue,12ms\n|in:3: value '12ms' is not a number
name,value\na,1\nthe value is unknown\n|in:3: the row has 1 cell
name,value\n"a"b,1\n|in:2: text follows a closing quote
name,value\na,1\n"b,2\nc,3\n|in:3: a quote that opens here runs on to line 4
name,Name,value\na,b,1\n|in:1: two columns are named 'name'
value,value\n1,2\n|in:1: two columns are named 'value'
t 1\nbad,value\n|in:2: the line has fewer fields
t 1\nbad,value\nt 2\n|in:2: the line has fewer fields
First run\nname,value\na,1,200\n|in:3: .*thousands separator
starting\nthe value\n|in:1: no known form
starting\nthe value\nis not known\n|in:1: no known form
starting\nthe value\nis unknown\n|in:1: no known form
END
}

@test "what reads as data above a header is never taken for a title" {
    each_fails <<END
a,1\nname,value\nb,2\n|in:1: this reads as data, but the header is on line 2
Results\na 1\nb 2\nc 3\nname,value\nb,2\n|in:2: this reads as data
sort time 5\ncounter,$FIGURES\nt,1,0,1,1,1,1\n|in:1: this reads as data
host;time\na;1,5\nhost;run;value\na;1;2\n|in:2: this reads as data
host, time\na, 1\nhost, run, value\na, 1, 2\n|in:2: this reads as data
a b c d 1\nw x y z value\na b c d 2\n|in:1: this reads as data
END
    each_fails --skip-bad --values time,rss <<'END'
host,time\na,1\nhost,time,rss\na,2,3\n|in:2: this reads as data
w x y z time\na b c d 1\nw x y z time rss\na b c d 2 3\n|in:2: this reads as data
time\n1\ntime,rss\n2,3\n|in:2: this reads as data
END
    given 't\t1\ncounter\tvalue\nt\t2\n'
    totals -q --skip-bad in | is 't|2|0|3'
}

@test "digit groups do not get through as decimals or as a spare cell" {
    each_fails <<'END'
name;value\na;987.5\na;1,234\n|in:2: a number has a point here and one on line 3 a comma
name;value\na;1,234\na;0.25\n|in:3: a number has a point here and one on line 2 a comma
name,value,note\na,987,\na,1,234,\n|in:3: the row has more cells than others
name,value,note\na,-1,234.5,\na,987,\n|in:2: the row has more cells than others
name,value,note,\na,987,,\na,1,234,,\n|in:3: the row has more cells than others
END
    each_gives 'v1.2|value|2|0|3.5' <<'END'
name;value\nv1.2;1,5\n#x;v1.2\nv1.2;2\n
name,value\nv1.2,1.5,\nv1.2,2\n
END
    given 'time,rss\n987,200,\n1,234,\n'
    totals --values time,rss in | is 'rss|2|0|434 time|2|0|988'
}

@test "a row that may be commented out is refused, unless all rows begin so" {
    each_fails --skip-bad <<'END'
run,value\n1,10\n1,11\n#1,900\n|in:4: this row begins with #, unlike line 2.*quote the cell
run,value\n  1,10\n  #1,900\n|in:3: this row begins with #, unlike line 2
run\tvalue\n# 1\t900\n2\t10\n|in:2: this row begins with #.*another column first
END
    given 'run,value\n"#1",1\n2,2\n'
    counter-merge in | totals | is '#1|value|1|0|1 2|value|1|0|2'
}

@test "a last row of totals or means is refused, but not one that only has such a name" {
    each_fails <<'END'
run,value\na,10\na,11\na,NA\nTotal,21\n|in:5: this row is the total or mean
value\trun\n1\ta\n1\tb\n2\tc\n1.33\t mean:\n|in:5: this row is the total or mean
run;value\na;1,5\nb;-4\nSUM;-2,5\nAverage;-1,25\n;\n|in:4: this row is the total
run,value\na,61000\nb,62400\nSum,1.23E+05\nrun,value\nc,1\n|in:4: this row is the total
END
    each_gives 'value|3|0|6' --by counter <<'END'
run,value\na,1\nb,1\nTotal,4\n
run,value\na,1\nb,2\nrun,value\nTotal,3\n
run,value\nmean,2\nmean,2\nmean,2\n
run,value\na,1.97\nb,2.01\nMean,2.02\n
END
    given 'run,value\na,1\nb,2\nSum,3\na,4\n'
    totals --by counter in | is 'value|4|0|10'
    given 'run,time,rss\na,1,10\nb,2,30\nMean,1.5,\n'
    fails 'in:4: this row is the total or mean' counter-merge --values time,rss in
    given 'run,time,rss\na,1,10\nb,2,30\nMean,1.5,21\n'
    totals --by counter --values time,rss in | is 'rss|3|0|61 time|3|0|4.5'
}

@test "rows whose labels come again give what they give when split one by one" {
    awk 'BEGIN {
        print "host,name,value"
        for (i = 0; i < 30000; i++) {
            print "h" i % 3 ",\"n," i % 7 "\"," (i % 50 ? i / 8 : i % 100 ? "" : " 5")
            if (i % 1000 == 0) print (i % 2000 ? "" : "host,name,value")
            if (i == 20000) print "h0,\"two\nh1,lines,5\n\",1"
        }
    }' >in
    counter-merge in >remembered
    counter-merge --values value in | cmp - remembered
    sed -E '/two$|^h1,lines/!s/.$/&,/' in | counter-merge | cmp - remembered
}

@test "a cut last row is dropped, even if it looks like a header" {
    given 'name,counter,value\na,value,1\na,value'
    warns 'cut short, at in:3' totals in
    same "$output" 'a|value|1|0|1'
}

@test "--values makes a counter of each column, and takes a row whole or not at all" {
    given 'host,Time,rss\na,1.5,10\nb,2,\na,3,big\nrss,host,time\n20,a,4\n'
    fails "in:4: rss 'big' is not a number" counter-merge --values time,RSS in
    warns 'skipped 1' totals --skip-bad --values time --values rss in
    same "$output" 'a|rss|2|0|30 a|time|2|0|5.5 b|rss|0|1|0 b|time|1|0|2'
    totals -q --skip-bad --totals --by counter --values time,rss in | is 'rss|0|1|0 time|1|0|7.5'
    totals --by counter --values time in | is 'time|4|0|10.5'
}

@test "--values must fit the table" {
    each_fails --values time,rss <<'END'
host,time\na,1\n|in:1: expected a header that names 'time' and 'rss'
counter,time,rss\na,1,2\n|both a column and --values name the counter
END
    misused 'is for tables' counter-merge --values time --input lines in
}

@test "merged input keeps its threads, until --by drops them" {
    counter-merge --by thread "$SAMPLES/work.tsv" >merged
    counter-merge merged | cmp - merged
    totals --by counter merged | is 'cache-misses|2|0|797 time|5|0|10548500'
}

@test "merged rows are read after a spreadsheet has saved them" {
    each_gives '-O2|t|2|0|4' <<END
Results\n\nFlag;Counter;${FIGURES//,/;}\n'-O2;t;2;0;4,00;1,5;2,5;8,5\n;;;\n
sumsq, max, min, total, missing, count, counter, flag\n+8.5, 2.5, 1.5, 4., 0, 2, t, -O2\n
"flag"\t"counter"\t"${FIGURES//,/\"\\t\"}"\n"-O2"\t"t"\t"2"\t"0"\t"4"\t"1.5"\t"2.5"\t"8.5"\n
flag\tcounter\t${FIGURES//,/\\t}\n-O2\t t\t 2\t 0\t 4\t 1.5\t 2.5\t 8.5\n
END
}

@test "merged figures that no values can have are malformed" {
    nines=$(repeat 9 45)
    sed "s/^/counter,$FIGURES\\\\nt,/; s/|/\\\\n|in:2: /" <<END | each_fails
2,0,8,5,3,34|min is above max
3,0,10,3,5,34|total does not go with count, min and max
3,0,14,3,5,66|total does not go
2,0,8,3,5,31|sumsq is too small
2,0,8,3,5,35|sumsq is too large
2,0,-8,-5,-3,34.000000000000000000000000000000000001|sumsq is too large
0,1,4,,,0|count is 0, but total or sumsq is not
0,1,0,,,4|count is 0, but
0,1,0,0,0,0|min and max must be empty when count is 0
1,0,0,0,,0|min and max must be empty
2,0,8,3,5,3.4E+01|sumsq cannot be '3.4E\\+01'; has a spreadsheet
1,0,0.0000000000000000001,0,0,0|total cannot be
1,0,1,1,1,$nines$nines$nines$nines|sumsq cannot be
1,0,$nines,1,1,1|total cannot be
-2,0,8,3,5,34|count cannot be '-2'
2,,8,3,5,34|missing '' is not a number
2,0,8,3,2e19,34|max '2e19' is too large
2,0,8,3,5,x|sumsq 'x' is not a number
END
    fails '-:1: expected a header that names counter, count' counter-merge --input merged <<<'t 1'
}

@test "a row may not have a vast number of cells" {
    { echo name,value && printf '%0100001d\n' 0 | tr 0 ,; } >in
    fails 'in:2: .*limit of 100000 cells' counter-merge --skip-bad in
    { printf 'value' && printf '%0100001d\n' 0 | tr 0 ,; } >in
    fails 'in:1: .*limit of 100000 cells' counter-merge in
}

@test "a total is judged to its last digit, however far that is from the point" {
    each_fails <<'END'
run,value\na,1\nb,2\nTotal,3.00000000000000000000\n|in:4: this row is the total
run,value\na,1\nb,2\nTotal,0e50\n|in:4: this row is the total
END
    given 'run,value\ntotal,1\nb,2\ntotal,3\n'
    totals in | is 'b|value|1|0|2 total|value|2|0|4'
}
