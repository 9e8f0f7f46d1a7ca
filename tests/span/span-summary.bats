#!/usr/bin/env bats

load ../helpers

# span [SED-EDIT]...: one record.
span() {
    local edits=()
    for edit; do edits+=(-e "$edit"); done
    tr -d ' \n' <<'END' | sed -e '' "${edits[@]}"
{"thread_id":0, "start_time":{"secs":0,"nanos":0}, "end_time":{"secs":0,"nanos":9},
 "executon_time":{"secs":2,"nanos":5}, "user_time":{"secs":1,"nanos":0}, "enter_count":1,
 "counters":[1500], "parameters":[],
 "meta":{"name":"f","target":"t","module_path":"m","file":"a.rs","line":7}, "max_own_memory":20,
 "max_own_items":1, "current_tot_memory":30, "current_tot_items":4, "max_memory":50}
END
    echo
}

@test "the JSON parser agrees with Python's on random documents" {
    python3 "$BATS_TEST_DIRNAME/json_model.py"
}

@test "times and counters are summed, peaks are maxima, and current memory is the last" {
    span 's/\[\]/[["n",1],["Size",8]]/' >one
    span 's/:50/:10/; s/:20/:25/; s/:30/:3/; s/\[\]/[["n",-4]]/' >two
    span 's/"f"/"g"/; s/"secs":2/"secs":9/; s/1500//; s/"m"/null/; s/,"file".*"line":7//' >>two
    prints span-summary --counters cycles one two <<'END'
time_ns|cpu_ns|spans|enters|cycles|cycles_per_s|max_memory|max_own_memory|memory|items|Size_mean|Size_max|n_mean|n_max|target|module|file|line|name
9000000005|1000000000|1|1|||50|20|30|4|||||t||||g
4000000010|2000000000|2|2|3000|1500|50|25|3|4|8|8|-1.5|1|t|m|a.rs|7|f
END
}

@test "the sums of a realistic file are those of an independent reader" {
    gzip -dc "$DATA/span/realistic.jsonl.gz" | python3 -c 'import collections, json, sys
sums = collections.Counter()
for span in map(json.loads, sys.stdin):
    sums[span["meta"]["name"]] += span["executon_time"]["secs"] * 10**9 + span["executon_time"]["nanos"]
for name, time in sums.most_common():
    print(time, name)' >expected
    span-summary "$DATA/span/realistic.jsonl.gz" | awk -F '\t' 'NR > 1 { print $1, $NF }' | diff expected -
}

@test "any spelling of a record lands in the same group" {
    {
        span 's/"f"/"\\u0066"/'
        span 's/[,:]/ & /g'
        span 's/{"secs":2,"nanos":5}/[1,1000000005]/; s/"start_time":[^}]*}/"start_time":null/'
        span 's/"secs":1,"nanos":0/"nanos":0,"x":{},"secs":1/; s/"line":7/&,"fields":{"a":"}"}/'
        span 's/"thread_id":0,//; s/}$/,"thread_id":1,"thread_id":2}/'
        echo ' '
        span
        span
    } >in
    span-summary in | sed 1d | cut -f 1-3 | is $'14000000035\t7000000000\t7'
}

@test "a parameter goes by its name, wherever it stands" {
    { span 's/\[\]/[["a",1],["b",10]]/' && span 's/\[\]/[["b",20],["a",3]]/'; } >in
    span-summary in | cut -f 11-14 | xargs | is 'a_mean a_max b_mean b_max 2 3 15 20'
}

@test "many groups, and spellings of one group that never repeat, are summed all the same" {
    span | awk '{ for (i = 0; i < 40000; i++) { line = $0; sub(/:7/, ":" i % 20000, line); print line } }' >in
    span-summary in | cut -f 3 | uniq -c | xargs | is '1 spans 20000 2'
    span | awk '{ for (i = 0; i < 60000; i++) { line = $0; sub(/:7/, ":7,\"id\":" i, line); print line } }' >in
    span-summary in | cut -f 3 | xargs | is 'spans 60000'
}

@test "a brace in a name does not end the meta" {
    { span 's/"f"/"{{closure}}"/' && span 's/"f"/"{{closure}}"/' && span 's/"f"/"{{closure}}2"/'; } >in
    span-summary in | cut -f 3,15 | xargs | is 'spans name 2 {{closure}} 1 {{closure}}2'
}

@test "ties come in meta order, with null first" {
    for edit in 's/:7/:10/' '' 's/:7/:null/' 's/"a.rs"/""/' 's/"a.rs"/null/' 's/"t"/"s"/' 's/"f"/"F"/'; do
        span "$edit"
    done >in
    span-summary -f csv in | sed 1d | cut -d , -f 11,13- | xargs -d '\n' | is \
        '"t","a.rs",7,"F" "s","a.rs",7,"f" "t",,7,"f" "t","",7,"f" "t","a.rs",,"f" "t","a.rs",7,"f" "t","a.rs",10,"f"'
}

@test "-f instrumenter has the analyzer's layout and rounding" {
    span 's/"secs":2,"nanos":5/"secs":0,"nanos":1005/; s/"secs":1,"nanos":0/"secs":0,"nanos":999995/' \
        's/\[\]/[["a",2500],["b",3]]/' >in
    span 's/"secs":1,/"secs":0,/; s/1500/1,0/; s/"a.rs"/null/; s/:7/:null/; s/"f"/"g"/' >>in
    marked() { span-summary -f instrumenter in | tr '|' '!' | sed 's/ $/_/'; }
    prints marked <<'END'
Span [a.rs:7] f
||=> Count: 1/1 Time: 1.00µs User time: 1000.00µs ! Counters: ["1.50 K"] Ratios: ["1.50 M"] MAP Ratio: 3 / 2500 MAX: 2.50 K
|| MMEM: 50.00  MOWN: 20.00_
|| CMEM: 30.00  CITEMS: 4.00_
Span [] g
||=> Count: 1/1 Time: 2.00s User time: 0.00ns ! Counters: ["1.00 ", "0.00 "] Ratios: ["inf", "NaN"]_
|| MMEM: 50.00  MOWN: 20.00_
|| CMEM: 30.00  CITEMS: 4.00_
END
}

@test "sums pass 64 bits, and passing 128 is an error" {
    span 's/1500/18446744073709551615/; s/\[\]/[["p",170141183460469231731687303715884105727]]/' >in
    fails 'in:1: a sum passes 128 bits' span-summary in in
    span 's/\[\]/[["a",1],["b",170141183460469231731687303715884105727]]/' >pairs
    span 's/\[\]/[["a",1],["c",1]]/' >>pairs
    fails 'pairs:2: a sum passes 128 bits' span-summary pairs
    sed -i 's/17014/1/' in
    span-summary in in | sed 1d | cut -f 5 | is 36893488147419103230
}

@test "a malformed record is named, with its line and byte" {
    while IFS='|' read -r edit message; do
        { span && span "$edit"; } >in
        fails "in:2: $message.*, at byte [0-9]+$" span-summary in
        warns 'skipped 1' span-summary --skip-bad in
    done <<'END'
s/"user_time"/"cpu"/|the key 'user_time' is missing
s/"enter_count":1/&,&/|the key 'enter_count' comes twice
s/"target":"t",//|the key 'target' is missing
s/"secs":2,//|the key 'secs' is missing
s/{"secs":2,"nanos":5}/[2]/|expected an array of two
s/\[\]/[["a",1,2]]/|expected an array of two
s/1500/1.5/|expected an integer
s/"f"/null/|expected a string
s/"f"/"\\x"/|unknown escape
s/$/}/|text follows
s/"line".*//|the line ends inside
s/^/[/|expected an object
END
}

@test "a last record that is cut short is dropped with a warning" {
    span >one
    { span && head -c 100 one; } >in
    warns 'cut short, at -:2' span-summary <in
    cut -f 3 <<<"${lines[1]}" | is 1
}

@test "counters that are missing or misnamed are reported" {
    { span && span 's/1500/1,2/'; } >in
    warns 'lack counters in 1 group' span-summary in
    cut -f 5,7 <<<"${lines[1]}" | is $'1501\t2'
    fails '1 name, but the spans have 2 counters' span-summary --counters a in
    fails "two columns would be named 'spans'" span-summary --counters a,spans in
    fails '0 names' span-summary --counters '' in
    warns '^$' span-summary --counters a /dev/null
}

@test "people get the main columns and a share, and can tell rows of one name apart" {
    { span && span 's/:7/:null/; s/"a.rs"/null/' && span 's/"f"/"g"/; s/"secs":2/"secs":4/'; } >in
    on_screen 80 span-summary in >screen
    prints cat screen <<'END'
  time  share                cpu  spans  max_memory  name
4.00 s  50.0% █████       1.00 s      1        50 B  g
2.00 s  25.0% ██▌         1.00 s      1        50 B  f (t)
2.00 s  25.0% ██▌         1.00 s      1        50 B  f (a.rs:7)
END
    span-summary -f markdown --counters cycles in | has -E 'max_memory \| +cycles \| +cycles'
}
