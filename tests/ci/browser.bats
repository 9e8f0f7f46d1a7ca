#!/usr/bin/env bats
# The viewer of fold-flame, in headless Chromium. flame_viewer.py has the scenes.

load ../helpers

# play SCENE [OPTION]...
play() {
    fold-flame "${@:2}" in >graph.svg
    python3 -B "$BATS_TEST_DIRNAME/flame_viewer.py" "$1" graph.svg
}

profile() {
    printf 'main;%s\n' 'large 55000' 'large;recurse;recurse 30000' 'large;recurse 10000' \
        'small 4750' 'small;tiny 239' 'small;tiny;needle 11' >in
}

@test "a zoom shows a frame that was too narrow, survives a reload, and can be taken back" {
    profile
    play zoom
    play zoom --icicle
}

@test "a search counts nested matches once, and stays in the address" {
    profile
    play search
}

@test "keys move and zoom" {
    profile
    play keys
}

@test "the graph follows the window's width" {
    profile
    play resize
}

@test "names full of markup stay text" {
    printf '%s 1\n' '<img src=x onerror="planted=1">' '</script><planted/>' ']]>&lt' "%3B#+'\\" \
        '[u8; 4]' >in
    play markup --title '<planted/>' --unit '<planted/>'
}

@test "with a base, pointing shows both weights and the change" {
    printf '%s\n' 'grew 1000000 3000000' 'gone 3000000 0' >in
    play base --unit ns
}

@test "a million stacks open" {
    awk 'BEGIN { for (i = 0; i < 1000000; i++)
        printf "main;a%d;b%d;f%d %d\n", i % 20, i % 400, i, 1 + i % 97 }' >in
    play large
}
