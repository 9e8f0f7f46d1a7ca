# The seeds of stacks.c, for tests/support/seed-corpus.
# shellcheck disable=SC2154

for file in "$data"/fold/hydro-*.gz; do
    stackcollapse "$file" | cat - "$data/fold/hydro-fp-v0.log" | keep
    stackcollapse --raw-symbols "$file" | grep -o '[^;]*op_.*' | keep
done
for file in "$data"/stacks/*.gz; do
    zcat "$file" | keep
    zcat "$file" | sed 's/$/ 2.5/' | keep
done
echo 'main;_ZN3geo4Mesh6refineEi@plt;_RINvCs1_3geo3dotAhj3_EB2_;[u8; 4];;operator<< <T> 1' | keep
