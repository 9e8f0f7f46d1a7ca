# The seeds of gate.c, for tests/support/seed-corpus.
# shellcheck disable=SC2154

keep_files "$data"/counter/table.csv "$data"/counter/format-1.tsv
printf '%s\n' config,name,counter,unit,value {old,new},{a,b},{time\,ns,speed\,B/s},{9,10,10,11,90} |
    keep
for value in 0 1 2.5 -3 18446744073709551615; do
    for config in old new; do
        printf 'time %s\n' "$value" 1 1 | counter-merge -l config=$config
    done
done | keep
