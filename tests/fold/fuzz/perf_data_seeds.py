"""usage: perf_data_seeds.py reader|unwinder FOLDER

Writes seeds, from the stored recordings in the folder and from made-up ones.
"""

import gzip
import struct
import subprocess
import sys
from pathlib import Path

from linux_perf import (ARCH, BUILD_IDS, CHAIN, DEFERRED, DWARF, EVENT_NAMES, IN_KERNEL, IN_USER,
                        KERNEL, READ, ROUND, USUAL, attr, build_id_entry, comm, copied,
                        event_names, fork, kernel_map, mmap, other, padded, recording, sample,
                        stream, string, words)
from perf_data import compressed

target, stored = sys.argv[1], Path(sys.argv[2])


def as_if_killed(data, size):
    """Such a recording may end anywhere, and has no build ids that a changed program must keep."""
    start = struct.unpack_from("<Q", data, 40)[0]
    return data[:48] + bytes(8) + data[56:start + size]


shop = as_if_killed(gzip.decompress((stored / "shop.data.gz").read_bytes()), 12000)
if target == "unwinder":
    arm = as_if_killed((stored / "tiny-arm64.data").read_bytes(), 2600)
    for name, data in ("shop", shop), ("tiny-arm64", arm):
        path = f"/app/{name}".encode()
        Path(name).write_bytes(data.replace(path, b"/99".ljust(len(path), b"\0"))
                               + (stored / "root/app" / name).read_bytes())
    subprocess.run(["objcopy", "--compress-debug-sections", stored / "root/app/shop", "packed"],
                   check=True)
    plain = (stored / "root/app/shop").read_bytes()
    packed = Path("packed").read_bytes()
    Path("packed").write_bytes(Path("shop").read_bytes().replace(plain, packed))
    sys.exit()

TEXT = 0xffffffff81000000
features = {ARCH: string("x86_64"), EVENT_NAMES: event_names("one", "two"),
            BUILD_IDS: build_id_entry("/app/tiny", b"12345678")}
records = (comm(1, "app") + mmap(1, 0x400000, 0x1000, "/app/shop") + mmap(1, 0x1000, 99, "//anon")
           + kernel_map(TEXT, 2**25) + kernel_map(2**64 - 2**20, 4096, "[module]") + fork(2, 1, 3)
           + other(17, words(2**63, 16) + padded("bpf")) + ROUND + comm(2, "sh", 9, is_exec=True)
           + sample(2, IN_KERNEL, TEXT + 0xd0, DEFERRED, 7, time=5, mode=KERNEL) + ROUND
           + other(22, words(7, 2, IN_USER, 0x400200), 6, 2) + other(2, words(1, 4), 7)
           + sample(1, 0x1001, 0x400210, time=4, event=1))
group = [attr(1, config, USUAL | READ | CHAIN, read_format=13) for config in (0, 2)]
seeds = {
    "shop": shop,
    "file": recording(records, features, [attr(), attr(1, 2)]),
    "stream": stream(compressed(records) + records, features, [attr(), attr(1, 2)]),
    "group": recording(sample(1, 5, counts=words(2, 0, 10, 1, 4, 2)) * 2, events=group),
    "jit": stream(mmap(1, 0x1000, 99, "//anon") + copied(1, 0x1001, words(0x7010, 0x1002), 0x7000),
                  events=[DWARF]),
}
for name, data in seeds.items():
    Path(name).write_bytes(data)
