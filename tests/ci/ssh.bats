#!/usr/bin/env bats
# The recipe of profpipe(7) for many hosts, against an sshd of its own on loopback.

load ../helpers

start_sshd() {
    local port
    port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
    ssh-keygen -q -t ed25519 -N '' -f host_key
    ssh-keygen -q -t ed25519 -N '' -f user_key
    echo "loopback $(<host_key.pub)" >known_hosts
    cat >sshd_config <<END
ListenAddress 127.0.0.1:$port
HostKey $PWD/host_key
AuthorizedKeysFile $PWD/user_key.pub
AuthenticationMethods publickey
PidFile none
StrictModes no
UsePAM yes
END
    cat >ssh_config <<END
Host one two
HostName 127.0.0.1
Port $port
IdentityFile $PWD/user_key
IdentitiesOnly yes
HostKeyAlias loopback
UserKnownHostsFile $PWD/known_hosts
BatchMode yes
ConnectionAttempts 10
END
    /usr/sbin/sshd -D -f sshd_config -E sshd.log 3>&- &
    sshd_pid=$!
}

teardown() {
    kill "$sshd_pid"
    wait "$sshd_pid" || true
    cat sshd.log
}

@test "runs on two hosts merge to the bytes of one process" {
    start_sshd
    gzip -dc "$DATA/counter/packets.tsv.gz" >lines
    split -n l/6 lines run-
    PARALLEL_HOME=$PWD parallel --ssh "ssh -F $PWD/ssh_config" -S 1/one,1/two --workdir "$PWD" \
        --joblog jobs --halt now,fail=1 "cat {} | $BUILD/bin/counter-merge" ::: run-* >parts
    sed 1d jobs | cut -f 2 | sort -u | xargs | is 'one two'
    counter-merge lines >whole
    counter-merge parts | cmp - whole
}
