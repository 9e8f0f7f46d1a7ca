# What the tests of counter-stats share.

# runs CONFIG:COUNTER:VALUE,VALUE...: writes `in`, a table with a row for each value.
runs() {
    local key config counter values
    echo config,counter,value >in
    for key; do
        IFS=: read -r config counter values <<<"$key"
        tr , '\n' <<<"$values" | sed "s/^/$config,$counter,/" >>in
    done
}

# merged_rows CONFIG:COUNTER:VALUE,VALUE...: writes `in`, with a merged row for each argument.
merged_rows() {
    local key config counter values
    for key; do
        IFS=: read -r config counter values <<<"$key"
        tr , '\n' <<<"$values" | sed "s/^/$counter /" | counter-merge ${config:+-l config="$config"}
    done >in
}

# suite NAME:OLD,OLD...:NEW,NEW...: writes `in`, with times in ns.
suite() {
    local pair name old new value
    echo config,name,counter,unit,value >in
    for pair; do
        IFS=: read -r name old new <<<"$pair"
        for value in ${old//,/ }; do echo "old,$name,time,ns,$value"; done
        for value in ${new//,/ }; do echo "new,$name,time,ns,$value"; done
    done >>in
}

compare() {
    counter-stats --compare config=old "$@" in
}

# COMMAND | columns NAME...: those cells of a TSV table on one line, with - for an empty one.
columns() {
    awk -F '\t' -v names="$*" '
        NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; count = split(names, wanted, " "); next }
        { for (i = 1; i <= count; i++) print $at[wanted[i]] == "" ? "-" : $at[wanted[i]] }' |
        paste -s -d ' '
}
