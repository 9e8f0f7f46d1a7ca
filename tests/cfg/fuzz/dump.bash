# The seeds of dump.c, for tests/support/seed-corpus.
# shellcheck disable=SC2154

# only NAME: cuts a dump down to its last pass over the first method with that in its name.
only() {
    awk -v name="$1" '/^begin_compilation/ { if (found) exit; head = pass = "" }
        /^  method/ && index($0, name) { found = 1 }
        /^begin_cfg/ { pass = $0 "\n"; next }
        { if (pass) pass = pass $0 "\n"; else head = head $0 "\n" }
        END { printf "%s%s", head, pass }'
}

gzip -dc "$data/cfg/bench.perf-script.txt.gz" >script
cp "$data/cfg/bench-arm.samples.tsv" counts
for job in x86_64:script:größe x86_64:script:poly arm:counts:größe arm:counts:area; do
    IFS=: read -r machine profile method <<<"$job"
    cfg-annotate -q --trim -p "$profile" "$data/cfg/bench-$machine-short.cfg.gz" | only "$method" >"$job-annotated"
    { gzip -dc "$data/cfg/bench-$machine-short.cfg.gz" | only "$method" && printf '\f' &&
        grep -m 9 -e '^#' -e "$method" "$profile"; } >"$job"
done
rm script counts
