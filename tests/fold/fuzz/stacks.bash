# The seeds of stacks.c, for tests/support/seed-corpus.
# shellcheck disable=SC2154

for file in "$data"/fold/hydro-*.gz; do
    stackcollapse "$file" | cat - "$data/fold/hydro-fp-v0.log" | keep
    stackcollapse --raw-symbols "$file" | grep -o '[^;]*op_.*' | keep
done
