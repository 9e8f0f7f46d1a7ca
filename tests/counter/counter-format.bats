#!/usr/bin/env bats
# Users keep merged files for years. Never edit format-1.* or what is expected of them here:
# a new version of the format gets new files.

load ../helpers

@test "counter-merge reads all of format 1, as TSV and as CSV" {
    for form in tsv csv; do
        warns '^$' counter-merge "$DATA/counter/format-1.$form"
        prints counter-merge "$DATA/counter/format-1.$form" <<'END'
config|flags|thread|name|counter|unit|count|missing|total|min|max|sumsq
|||Größe, "x"; y|cycles||0|1|0|||0
|#1|||drift||2|0|-2.499999999999999999|-2.5|0.000000000000000001|6.250000000000000000000000000000000001
|'q|1| padded |faults||1|1|7|7|7|49
|-O2|0|a\tb\nc\\d\re|cycles||2|0|36893488147419103229|18446744073709551614|18446744073709551615|680564733841876926816068750421279113221
old|||sort|time|ms|4|0|4793.75|1188.25|1210|5745263.3125
END
    done
}

@test "counter-stats reads all of format 1, and keeps its runs apart" {
    for form in tsv csv; do
        prints counter-stats -q "$DATA/counter/format-1.$form" <<'END'
config|flags|thread|name|counter|unit|count|mean|stddev|ci|min|max|median
|||Größe, "x"; y|cycles||0||||||
|#1|||drift||2|-1.25|1.76777|15.8828|-2.5|0.000000000000000001|
|'q|1| padded |faults||1|7|||7|7|7
|-O2|0|a\tb\nc\\d\re|cycles||2|1.84467440737e+19|0.707107|6.3531|18446744073709551614|18446744073709551615|
old|||sort|time|ms|2|1198.4375|5.74524|51.619|1188.25|1210|1198.4375
END
    done
}

@test "counter-merge still writes format 1" {
    for form in tsv csv; do
        sed 1,4d "$DATA/counter/format-1.$form" >last-table
        counter-merge -f "$form" last-table | cmp - last-table
    done
}
