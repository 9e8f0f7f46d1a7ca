#!/usr/bin/env bats
# The still picture and the text. ../ci/browser.bats tries the viewer.
# shellcheck disable=SC2154

load ../helpers

# boxes FIELDS ARGUMENT...: those fields of flame_boxes.py.
boxes() {
    fold-flame "${@:2}" | python3 "$BATS_TEST_DIRNAME/flame_boxes.py" | cut -d '|' -f "$1" | tr '|' '\t'
}

# colours NAME...: how many colours the names have.
colours() {
    printf '%s 1\n' "$@" | boxes 4 | sed 1d | sort -u | wc -l
}

small_profile() {
    printf '%s\n' 'main;parse;lex 20' 'main;draw 30' 'main;parse 25' 'main;parse;lex 15' 'idle 10' >in
}

@test "a box is as wide as its stacks, and stands on its caller in the order of names" {
    small_profile
    prints boxes 1-3,5,6 in <<'END'
3|0|100|all|all (100, 100.00%)
2|0|10|idle|idle (10, 10.00%)
2|10|90|main|main (90, 90.00%)
1|10|30|draw|draw (30, 30.00%)
1|40|60|parse|parse (60, 60.00%)
0|40|35|lex|lex (35, 35.00%)
END
    boxes 1,5 --icicle in | xargs | is '0 all 1 idle 1 main 2 draw 2 parse 3 lex'
    boxes 1,3,5 --reverse --inverted in | xargs |
        is '0 100 all 1 30 draw 2 30 main 1 10 idle 1 35 lex 2 35 parse 3 35 main 1 25 parse 2 25 main'
}

@test "the order of the lines changes no byte, however many callees a frame has" {
    stackcollapse "$DATA/fold/python-fp.perf.txt.gz" >in
    seq -f 'wide;f%g;leaf 1000000' 50 | sed p >>in
    fold-flame in >sorted.svg
    shuf --random-source=sorted.svg in | fold-flame | cmp - sorted.svg
}

@test "weights are shown in their unit" {
    boxes 6 --unit ns <<<'a 1500000' | has -x 'a (1.50 ms, 100.00%)'
    boxes 6 --countname bytes <<<'a 2048' | has -x 'a (2.00 KiB, 100.00%)'
    boxes 6 --unit '<laps>' <<<'a 0.25' | has -x 'a (0.25 <laps>, 100.00%)'
}

@test "a long name loses its generics, then its namespaces, then its end" {
    label() {
        printf '%s\n' "$2 1" "~ $1" | boxes 5 | sed -n 2p
    }
    name='<tree::walk::Cursor<alloc::string::String> as core::iter::Iterator>::advance::{{closure}}'
    label 1 "$name" | is "$name"
    label 3 "$name" | is 'tree::walk::Cursor::advance::{{closure}}'
    label 5 "$name" | is 'Cursor::advance::{{closure}}'
    label 7 "$name" | is 'advance::{{closure}}'
    label 20 "$name" | is 'advan…'
    label 9 'com.example.shop.Basket.total' | is 'Basket.total'
    label 9 'handle (shop/views/basket.py:120)' | is handle
    label 15 'deflate_stored.constprop.0' | is 'deflate_s…'
}

@test "a name that does not fit keeps its function, in the spelling of any language" {
    while IFS='|' read -r name expected; do
        fold-flame -f text --width 27 <<<"$name 1" | sed -n '3s/^\[\(.*\) 100% *]$/\1/p' |
            is "$expected"
    done <<'END'
tcp_write_xmit_probe_[k]|tcp_write_xmit_probe
int java.lang.String.hashCode|String.hashCode
java/lang/String:::hashCode_[j]|String:::hashCode
example.com/shop/cart.(*Cart).AddAll.func1|(*Cart).AddAll.func1
py::load:/usr/lib/python3/json.py|load json.py
load (/usr/lib/python3/json.py:12)|load json.py:12
JS:*read node:internal/streams:12:5|read streams:12:5
JS:~ /srv/app/routes/index.js:1:9|routes/index.js:1:9
storage::Tree::add:tree.cc:12|Tree::add tree.cc:12
storage::detail::Ptr<T>::operator->|Ptr::operator->
END
}

@test "a kind of frame has its colour, and a module at most three shades of one hue" {
    colours 'a_[k]' 'b_[k]' | is 1
    colours 'a_[k]' 'a_[j]' 'a_[i]' '[unknown]' 'std::a' a | is 6
    colours '[libc.so.6]' '[unknown]' 0x7f12 | is 1
    colours tree::f{1..20} '<tree::A as b::C>::f' 'int tree::g' 'tree<std::a>::h' | is_at_most 3
    colours ngx_{a..t} | is_at_most 3
    colours 'f'{1..20}' (app/main.py:1)' | is_at_most 3
    colours java/util/Map{1..20}.get java.util.List.add core::f std::g | is_at_most 3
    colours java/util/Map{1..20}:::get {int,void}' java.util.List.add' std::g:a.h:1 | is_at_most 3
    colours py::f{1..20}:/app/main.py | is_at_most 3
    fold-flame <<<'f_[k];g (core/a.py:1) 1' | grep -oE '>(kernel|standard library)<' | is '>kernel<'
    colours {a..t}::f | is_over 8
    fold-flame <<<'a_[k];std::f 1' | grep -oE '>(kernel|JIT|standard library)<' | xargs |
        is '>kernel< >standard library<'
}

@test "with a base, colour is the change and what has vanished stands apart" {
    printf '%s\n' 'main;same 20' 'main;grew 10' 'main;shrank 40' 'main;gone;deep 30' >old
    printf '%s\n' 'main;same 20' 'main;grew 45' 'main;shrank 5' >new
    prints boxes 2-4,6 --base old new <<'END'
0|70|#5aa5e6|all (70, -30.00%)
0|70|#5aa5e6|main (70, -30.00%)
0|45|#f07c2e|grew (45, +35.00%)
45|20|#dadada|same (20, +0.00%)
65|5|#5aa5e6|shrank (5, -35.00%)
70|30|#d4c2ec|[vanished] (was 30, -30.00%)
70|30|#d4c2ec|main (was 30, -30.00%)
70|30|#d4c2ec|gone (was 30, -30.00%)
70|30|#d4c2ec|deep (was 30, -30.00%)
END
    fold-flame --base old new >based.svg
    printf '%s\n' 'main;same 20 20' 'main;grew 10 45' 'main;shrank 40 5' 'main;gone;deep 30 0' |
        fold-flame | cmp - based.svg
    boxes 3,6 --normalize --base old new | grep -E 'all|vanished|same' | xargs |
        is '77 all (70, +0.00%) 22 same (20, +8.57%) 23 [vanished] (was 30, -30.00%)'
}

@test "the steps of change shrink until a small change shows" {
    printf 'a 1000 1003\nb 1000 1000\n' >in
    boxes 4,5 in | xargs | is '#f07c2e all #f07c2e a #dadada b'
    fold-flame in | has '>≥ +0.15%<'
}

@test "a profile that weighs nothing still gives a picture" {
    boxes 5 <<<'a 0' | is ''
    fold-flame -f text <<<'a 0' | is 'Flame graph. Total 0.'
    boxes 5 --normalize <<<'a 5 0' | xargs | is '[vanished] a'
}

@test "names and titles stay text" {
    printf '%s 1\n' '</script><b>' ']]>&amp' $'\033[31m\377' >in
    boxes 5 --title '<b>' in | sed 1d | is $'\\x1b[31m\\xff\n</script><b>\n]]>&amp'
    fold-flame -f text --title $'\033[2J' in >screen
    run -1 grep $'\033' screen
}

@test "a million distinct stacks stay under 10 MB, and the picture says what is left out" {
    awk 'BEGIN { for (i = 0; i < 1000000; i++)
        printf "main;a%d;b%d;a_rather_long_name_for_function_%d %d\n", i % 50, i % 1000, i, 1 + i % 97 }' >in
    fold-flame in >big.svg
    wc -c <big.svg | is_at_most 9999999
    grep -qE 'Left out: the [89][0-9]{5} lightest frames' big.svg
    python3 "$BATS_TEST_DIRNAME/flame_boxes.py" <big.svg | has -F '|main|main (49.0 M, 100.00%)'
}

@test "deep stacks and vast names stay under 10 MB too" {
    long=$(repeat '<' 100000)
    awk -v long="$long" 'BEGIN { for (i = 0; i < 40; i++) {
        for (depth = 0; depth < 3000; depth++) printf "%s%d_%d;", depth == 5 ? long : "f", i, depth
        print "leaf 1" } }' | fold-flame >deep.svg
    wc -c <deep.svg | is_at_most 9999999
    fold-flame -f text --width 40 <<<"${long//</f;}g 1" | sed -n '1,2p; $=' | xargs |
        is 'Flame graph. Total 1. Stacks are cut after 2000 frames. 2003'
}

@test "a terminal gets text that fits its window, and no SVG" {
    stackcollapse "$DATA/fold/postgres-dwarf.perf.txt.gz" >in
    for columns in 80 200; do
        on_screen "$columns" fold-flame in >screen
        widest_line <screen | is "$columns"
        wc -l <screen | is_at_most 23
        grep -q '\[tuplesort_performsort' screen
        grep -q '^ *»' screen
    done
    in_colour 80 fold-flame in | has $'\033\\[38;5;16;48;5;[0-9]*m▏all 100%'
    in_colour 80 fold-flame <<<'a 1 2' | has '≥ +15%'
    run -2 on_screen 80 fold-flame -f svg in
    [[ $output == *redirect* ]]
}

@test "bad input and bad usage print nothing" {
    fails 'in:2: ' sh -c 'printf "a 1\nb\nc 1\n" >in; fold-flame in'
    misused 'pixels' fold-flame --width 50 in
    misused 'columns' fold-flame -f text --width 5 in
    misused 'base' fold-flame --normalize <<<'a 1'
}
