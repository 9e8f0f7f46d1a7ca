# trace <<EOF writes the file `in`, from lines of `TIME WORKER THREAD EVENT [CATEGORY] [NAME]`.
# EVENT is set, push, pop, mark, or end for a SetState with no category.
trace() {
    awk 'BEGIN { split("set SetState end SetState push PushState pop PopState mark ProgEvent", words)
                 for (i = 1; i < 10; i += 2) events[words[i]] = words[i + 1] }
    {
        print "E: " events[$4]
        if ($4 == "end") print "N: End"
        if ($4 == "mark") print "N: " $5 "\nC: Program"
        if ($4 == "set" || $4 == "push") print "N: " $6 "\nC: " $5
        print "W: " $2 "\nT: " $3 "\nS: " $1 "\n"
    }' >in
}
