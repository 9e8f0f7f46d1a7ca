#!/usr/bin/env bats
# The Debian package, checked by lintian and tried in a bare Debian.

load ../helpers

setup_file() {
    make -s -C "$ROOT" BUILD="$BUILD" deb
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

teardown() {
    as_root rm -rf --one-file-system "$BATS_TEST_TMPDIR/debian"
}

# inside SCRIPT
inside() {
    as_root chroot debian env -i PATH=/usr/sbin:/usr/bin bash -eo pipefail -c "cd /srv; $1"
}

@test "lintian finds nothing but that no licence is named" {
    run --separate-stderr -2 lintian "$BUILD"/profpipe_*.deb
    same "$output" 'E: profpipe: no-copyright-file'
}

@test "the package installs in a bare Debian, runs the pipelines, and goes without a trace" {
    as_root debootstrap --variant=minbase bookworm debian
    as_root cp -r "$BUILD"/profpipe_*.deb "$DATA"/{fold,rec,perf} debian/srv
    inside 'apt-get update -qq; apt-get install -qq --no-install-recommends ./profpipe_*.deb'

    inside 'zcat fold/hydro-fp-v0.perf.txt.gz | stackcollapse | fold-opmap' | has $'^0.2.*\t1\t\tmap$'
    inside 'zcat rec/chol-lws-2.rec.gz | rec-states | rec-eff -s 1595' | has '^"Task",0.71'
    inside 'perf-fold --symfs perf/root perf/shop.data.gz | fold-flame' | has '>shop::mix</text>'
    [[ -s debian/usr/share/man/man7/profpipe.7.gz ]]

    inside 'dpkg -L profpipe' >installed
    inside 'apt-get purge -qq profpipe'
    while read -r path; do
        [[ ! -f debian$path ]]
    done <installed
}
