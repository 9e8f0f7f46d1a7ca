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

# svg_says PYTHON: prints that expression of the SVG document on stdin. It may use `svg`; `texts`;
# `tips`, which maps each tooltip to its element; and `colours`, which maps the legend's first words.
svg_says() {
    python3 -c "import sys, xml.etree.ElementTree as tree
svg = tree.parse(sys.stdin.buffer).getroot()
texts = [node.text for node in svg.iterfind('.//{*}text')]
tips = {node[0].text: node.attrib for node in svg.iterfind('.//*[{*}title]')}
colours = {label.text.split()[0]: key[0].get('fill') for key, label in zip(svg, svg[1:])
           if key.get('transform', '').startswith('translate') and label.text}
print($1)"
}
