# The seeds of flame.c, for tests/support/seed-corpus.
# shellcheck disable=SC2154

# shellcheck source=/dev/null
source "$here/stacks.bash"
printf '%s 1\n' 'work (app/main.py:12);java/util/Map.get_[j];a.b.C.d;libc`f.isra.0;0x1f' | keep
