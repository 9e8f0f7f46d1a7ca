#!/usr/bin/env bats
# span-fold, and span-summary on traces.
# shellcheck disable=SC2154

load ../helpers

# event PHASE TS NAME [MEMBERS]: one line of a trace.
event() {
    echo "{\"ph\":\"$1\",\"ts\":$2,\"name\":\"$3\"${4:+,$4}},"
}

# whole TS DUR NAME [MEMBERS]
whole() {
    event X "$1" "$3" "\"dur\":$2${4:+,$4}"
}

# Saves the events on stdin as the trace `in`, from its second line on.
trace() {
    { echo '[' && cat; } >in
}

@test "both filters agree with a model on random traces" {
    python3 "$BATS_TEST_DIRNAME/trace_model.py"
}

@test "times are those of clang's own totals, which are left out" {
    span-summary -f json "$DATA/span/clang14-every-event.json.gz" >rows
    gzip -dc "$DATA/span/clang14-every-event.json.gz" | python3 -c 'import json, sys
totals = {event["name"][6:]: 1000 * event["dur"] for event in json.load(sys.stdin)["traceEvents"]
          if event["name"].startswith("Total ")}
rows = json.load(open("rows"))
assert {row["name"] for row in rows} == set(totals) and len(rows) > 50
for row in rows:
    assert abs(row["time_ns"] - totals[row["name"]]) <= 1000 * row["spans"], row'
    whole 0 1 'Total cost' '"args":{"count":1}' | trace
    span-fold in | is '[unnamed];Total cost 1000'
}

@test "clang 19's headers are on the stack, and pair in the order of the file" {
    header() { event "$1" "$2" Source "\"cat\":\"Source\",\"args\":{\"detail\":\"${3:-}\"}"; }
    { header b 1 inner.h && header e 2 && header b 1 outer.h && header e 5; } | trace
    prints span-fold --arg detail in <<'END'
[unnamed];Source outer.h 3000
[unnamed];Source outer.h;Source inner.h 1000
END
    { header e 6 && header b 7; } >>in
    warns 'skipped 2 async events' span-fold in
    header e 6 >>in
    fails 'in:8: the Source event ends before it begins' span-fold in
    span-fold --arg detail "$DATA/span/clang19-words.json.gz" | has '^clang.*/map;Source .*/stl_tree.h '
}

@test "the trace of rec-timeline has the times of rec-states" {
    recording=$(find "$DATA/rec" -name 'chol*.rec*' | sort | sed -n 1p)
    rec-states --no-windows -f tsv "$recording" | awk -F '\t' '$1 == "GEMM" { printf "%d %.0f\n", $2, $NF * 1e6 }' >expected
    rec-timeline -f perfetto "$recording" | span-summary | awk '$8 == "GEMM" { print $3, $1 }' | diff expected -
    [[ -s expected ]]
}

@test "a root is the last name of the thread, else of its process, and files add up" {
    name() { event M 0 "$1_name" "$2,\"args\":{\"name\":\"$3\"}"; }
    {
        name thread '"pid":1,"tid":23' old && name process '"pid":1' app && event M 0 other
        whole 0 1 a '"pid":1,"tid":23' && whole 0 2 a '"pid":12,"tid":3' && whole 0 3 a '"pid":1'
        whole 0 4 a '"pid":"GPU","tid":"stream 7"'
        name thread '"pid":1,"tid":23' main && name thread '"pid":"GPU","tid":"stream 7"' 'stream 7'
    } | trace
    echo '[{"ph":"X","pid":1,"tid":23,"ts":0,"dur":5,"name":"a"}]' >other
    prints span-fold in other <<'END'
[unnamed];a 7000
app;a 3000
main;a 1000
stream_7;a 4000
END
}

@test "span-fold makes frames of names, and span-summary keeps them" {
    { whole 1 1 'a;b' && whole 2 1 a:b && whole 3 1 ' x\ty\u007f' && whole 4 1 'n -1.5 ' &&
        whole 5 1 12 && whole 6 1 '' && whole 7 1 '\n'; } | trace
    prints span-fold in <<'END'
[unnamed];12 1000
[unnamed];[unnamed] 2000
[unnamed];a:b 2000
[unnamed];n_-1.5 1000
[unnamed];x y 1000
END
    span-summary in | cut -f 8 | paste -sd '|' | is $'name|\\n| x\\ty\x7f|12|[unnamed]|a:b|a;b|n -1.5 '
}

@test "--arg takes a string, a number or a boolean, from the start of a span" {
    {
        for value in '"s"' 1.50 -2 true false '""' null NaN -Infinity '[1]' '{"k":1}'; do
            whole 0 0 a "\"args\":{\"k\":$value}"
        done
        whole 0 0 a '"args":7'
        event B 0 b '"args":{"k":"first"}' && event E 0 c '"args":{"k":"last"}'
    } | trace
    span-summary --arg k in | sed 1d | cut -f 3,8 | paste -sd '|' | tr '\t' ' ' |
        is '7 a|1 a -2|1 a 1.50|1 a false|1 a s|1 a true|1 b first'
}

@test "times are exact, and round half to even" {
    { whole 1712170298000000.001 0.0025 a && whole 1712170298000000.002 0.0035 b &&
        whole -1e1 2.5E-1 c && whole 0 0.00250001 d && whole 1 0.1 e && whole 2 1.23 f; } | trace
    span-fold in | cut -d ';' -f 2- | xargs | is 'a 1 a;b 1 b 3 c 250 d 3 e 100 f 1230'
    { event B -9e15 long && event E 9e15 long; } | trace
    span-summary in in | sed 1d | cut -f 1,5 | is $'36000000000000000000\t18000000000000000000'
}

@test "a time past 2^63 ns is refused, even with --skip-bad" {
    for times in '9223372036854775.808 0' '9e15 9e15' '-1e16 0' '-1e99 0' '-9e15 1e16' '0 1e99'; do
        whole "${times% *}" "${times#* }" a | trace
        fails 'in:2: a time is past the limit of 2\^63 ns' span-fold --skip-bad in
    done
}

@test "async spans pair by all their keys, and only span-summary has them" {
    for keys in '"id":1' '"id":"0x2"' '"id":1,"pid":2' '"id":1,"cat":"c"' '"id2":{"local":1}' \
        '"id2":{"global":1}' '"id2":null'; do
        event e $((10 + ++n)) a "$keys,\"tid\":$n" && event b "$n" a "$keys"
    done | trace
    span-summary in | sed 1d | is $'70000\t0\t7\t10000\t10000\t10000\t10000\ta'
    warns 'left out 7 async spans' span-fold in
    [[ -z $output ]]
    warns 'left out [0-9]+ async' span-fold "$DATA/span/node.json.gz"
}

@test "events that lack a partner are warned of" {
    { event E 0 a && event B 1 b && event X 2 c && whole 3 1 d && event b 9 e && event E 9 f '"tid":1'; } | trace
    warns 'no end for 2 spans.*skipped 2 E events.*skipped 1 async event ' span-summary in
    cut -f 1,8 <<<"$output" | xargs | is 'time_ns name 3000 b 2000 c 1000 d'
    warns '^$' span-fold -q in
}

@test "a bare array may be left open, and any other cut is warned of" {
    first='{"ph":"X","ts":0,"dur":1,"name":"a"}'
    for text in "[$first" "[$first," "[$first,]" "[{},$first]"; do
        warns '^$' span-fold <<<"$text"
        same "$output" '[unnamed];a 1000'
    done
    for rest in '' ',' ']' '],"a":[1,' ',{' ',{"ph":"X","ts":5,"dur":1' ',{"a":tr' ',{"a":"b' ',{"a":-'; do
        warns 'cut short, at -:[12]: ' span-fold <<<"{\"traceEvents\":[$first$rest"
        same "$output" '[unnamed];a 1000'
    done
    fails 'cut short.*no record is good' span-fold <<<'[{"ph":'
}

@test "a malformed event is named with its line and column, and can be skipped" {
    while IFS='|' read -r bad message; do
        { whole 0 1 a && echo "  $bad"; } | trace
        fails "in:3: $message, at column 3$" span-fold in
        warns 'skipped 1 malformed' span-summary --skip-bad in
    done <<'END'
[{}],|an event is not an object
{"ph":"E"}|the event has no ts
{"ph":"b","ts":"1"}|the event's ts is not a number
{"ph":"X","ts":1,"dur":NaN}|the event's dur is not a number
{"ph":"X","ts":1,"dur":-1}|the event's dur is negative
END
    { whole 0 1 a && echo '{"ph":"i","ts":1e99},{"ph":"XX"},{"ph":"B","ts":5,"dur":-1},{"ph":"E","ts":5}'; } | trace
    warns '^$' span-fold in
}

@test "broken JSON, text after the trace and a trace with no span cannot be skipped" {
    while IFS='|' read -r bad message; do
        { whole 0 1 a && echo "$bad"; } | trace
        fails "in:3: $message" span-fold --skip-bad in
    done <<'END'
{"ph" "X"}|expected ':', at column 7
{} oops|expected ',' or ']', at column 4
truth|expected a value, at column 1
{}] []|text follows the trace.*at column 5
END
    { whole 0 1 a && repeat ' ' 300000 && printf '\0\0'; } | trace
    fails 'in:3: binary data' span-fold --skip-bad in
    fails '-:1: expected an array' span-fold <<<'{"traceEvents":null}'
    echo '[{"directory":"build","file":"a.c"}]' >commands
    fails 'commands: the file has no span' span-summary --skip-bad commands
    warns 'commands: the file has no span' span-fold commands "$DATA/span/cmake.json.gz"
}

@test "an empty trace gives an empty result" {
    for text in '' '[' '[]' '{"traceEvents":[]}'; do
        warns '^$' span-fold <<<"$text"
        [[ -z $output ]]
        span-summary --arg a <<<"$text" | cut -f 2 | is self_ns
    done
}

@test "other kinds of file, and options for them, are named" {
    trace=$DATA/span/cmake.json.gz other=$DATA/span/lenient.jsonl
    fails 'cmake.json.gz is a trace and .*lenient.jsonl is not' span-summary "$other" "$trace"
    fails 'cmake.json.gz is a trace and .*lenient.jsonl is not' span-summary "$trace" "$other"
    fails 'is a trace, but --counters' span-summary --counters a "$trace"
    fails 'is a trace, but -f instrumenter' span-summary -f instrumenter "$trace"
    fails 'not a trace, which --arg' span-summary --arg a "$other"
    fails 'instrumenter.*span-summary reads it' span-fold "$other"
    for filter in span-fold span-summary; do
        fails 'tracing-subscriber' "$filter" <<<'{"level":"INFO","fields":{"message":"close"}}'
        fails 'OpenTelemetry' "$filter" <<<'{"resourceSpans":[]}'
        fails '-:2: the object has no traceEvents' "$filter" <<<$'{"level":\n1}'
        fails "-:2: expected ':', at column 5" "$filter" <<<$'{\n"a" 1, "traceEvents": []}'
        fails '-:1: not a trace' "$filter" "$trace" - <<<'Once upon a time'
    done
    fails "-:1: expected ':', at column 6" span-fold <<<'{"a" 1, "traceEvents": []}'
    fails "must be instrumenter's or a Chrome trace" span-summary <<<'Once upon a time'
    { echo '[INFO] started' && cat "$other"; } >log
    warns 'skipped 1 malformed' span-summary --skip-bad log
}

@test "a trace may be one line past the limit of a line, and so may its other members" {
    big() { repeat "$1" 700000; }
    note=$(repeat 'x\n' 33)
    event="{\"ph\":\"X\",\"ts\":0,\"dur\":1,\"args\":{\"a\":\"$note\"}},"
    { printf '{"a":"' && big "$note" && printf '","traceEvents":[' && big "$event" && echo '{}]}'; } |
        span-summary | sed 1d | cut -f 1-3 | is $'1000\t1000\t700000'
    { printf '{"a":"' && big "$note" && echo '"}'; } >in
    fails 'in:1: the object has no traceEvents' span-fold in
}

@test "an event, nesting and open spans have limits" {
    for piece in x '\n'; do
        { printf '[{"a":"' && repeat "$piece" 68000000; } >in
        fails 'in:1: .*limit of 64 MiB' span-fold --skip-bad in
    done
    { printf '[{"a":' && repeat 1 68000000; } >in
    fails 'in:1: .*limit of 64 MiB' span-fold --skip-bad in
    repeat '[' 100 >in
    fails 'in:1: .*limit of 64, ' span-fold --skip-bad in
    repeat '{"ph":"X","ts":0,"dur":1,"name":"a"},' 65536 | trace
    span-fold in | wc -c | is $((9 + 2 * 65536 + 6))
    whole 0 1 a >>in
    fails 'in: .*limit of 65,536' span-fold in
    span-summary in | sed 1d | cut -f 3 | is 65537
}

@test "many B and E events in reverse pair up" {
    seq 200000 -1 1 | awk '{ printf "{\"ph\":\"%s\",\"ts\":%d},\n", $1 % 2 ? "B" : "E", $1 }' | trace
    span-fold in | is '[unnamed];[unnamed] 100000000'
}

@test "people get the main columns and a share, in 80 columns" {
    { whole 0 4000 outer && whole 0 1000 inner; } | trace
    on_screen 80 span-summary in >screen
    prints cat screen <<'END'
   time     self  self%  spans   median      p99  name
4.00 ms  3.00 ms  75.0%      1  4.00 ms  4.00 ms  outer
1.00 ms  1.00 ms  25.0%      1  1.00 ms  1.00 ms  inner
END
    on_screen 200 span-summary in | has '75.0% ███'
    span-summary -f markdown in | has -E '^\| +4.00 ms \| +3.00 ms \| +75.0% \|.* outer +\|$'
    on_screen 80 span-summary --arg detail "$DATA/span/clang19-words.json.gz" | widest_line | is_at_most 80
}

@test "an M event that gives no name leaves the name as it was" {
    echo '[{"ph":"M","name":"thread_name","args":{"name":"main"}},{"ph":"M","name":"thread_name"},
        {"ph":"X","ts":0,"dur":1,"name":"a"}]' | span-fold | is 'main;a 1000'
}
