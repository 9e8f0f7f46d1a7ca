# The seeds of trace.c, for tests/support/seed-corpus. A trace may be cut anywhere.
# shellcheck disable=SC2154

for trace in "$data"/span/*.json.gz; do
    gzip -dc "$trace" | sed 's/},{"pid"/},\n{"pid"/g' >lines
    keep <lines
    { echo '[' && tail -n 12 lines; } | keep
done
rm lines
keep <<'END'
[{"ph":"b","ts":-1.5e0,"pid":"GPU","cat":"c","id2":{"local":"0x1"},"name":"a;\u00e9\ud83d\ude00 1"},
{"ph":"e","ts":2.0005,"pid":"GPU","cat":"c","id2":{"local":"0x1"},"name":"a;\u00e9\ud83d\ude00 1"},
{"ph":"M","name":"thread_name","args":{"name":"main\n"}},{"ph":"B","ts":0,"args":{"detail":true}},
{"ph":"X","ts":1,"args":{"x":[NaN,-Infinity,null]}},{"ph":"X","ts":2,"dur":9},{"ph":"E","ts":3},
END
