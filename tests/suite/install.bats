#!/usr/bin/env bats
# shellcheck disable=SC2154

load ../helpers
load jobs

# As a user would run it, whatever make is running these tests.
fresh_make() {
    cores=$(nproc)
    env -u MAKEFLAGS -u BUILD -u CC -u CFLAGS -u CPPFLAGS -u LDFLAGS -u LDLIBS make -s -j"$cores" "$@"
}

# installs_from FOLDER: the programs work when that is gone.
installs_from() {
    fresh_make -C "$1" CFLAGS=-O0 LDFLAGS= PREFIX="$PWD/prefix" install
    rm -rf "$1"
    (
        PATH=$PWD/prefix/bin:/usr/bin:/bin
        stackcollapse "$DATA/fold/hydro-fp-v0.perf.txt.gz" | fold-opmap | has $'^0.2.*\t1\t\tmap$'
        rec-states "$DATA/rec/chol-lws-2.rec.gz" | rec-eff -s 1595 | has '^"Task",0.71'
        starpu-state-stats "$DATA/rec/chol-lws-2.rec.gz" | has GEMM
    )
}

@test "install puts everything under DESTDIR and PREFIX, and uninstall takes it out" {
    place=(-C "$ROOT" BUILD="$BUILD" DESTDIR="$PWD/my stage" PREFIX=/opt/p)
    make -s "${place[@]}" install
    (
        cd "my stage/opt/p"
        for program in "${PROGRAMS[@]}"; do
            [[ -x bin/$program ]]
            ls "share/man/man1/$program.1" "share/bash-completion/completions/$program" \
                "share/zsh/site-functions/_$program" "share/fish/vendor_completions.d/$program.fish"
        done
        ls share/man/man5/counter-merge.5 share/man/man7/profpipe.7
    )
    make -s "${place[@]}" uninstall
    find "my stage" -type f | is ''
}

@test "the tarball builds, installs and runs" {
    [[ -z ${SANITIZED:-} ]] || skip "this makes a build of its own"
    fresh_make -C "$ROOT" BUILD="$PWD/build" dist
    tar -xf build/profpipe-*.tar.gz
    installs_from profpipe-*
}

@test "a clone builds, installs and runs" {
    [[ -z ${SANITIZED:-} ]] || skip "this makes a build of its own"
    [[ -e $ROOT/.git ]] || skip "this is no git checkout"
    git clone -q "file://$ROOT" clone
    installs_from clone
}
