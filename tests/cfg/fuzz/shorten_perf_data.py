"""usage: shorten_perf_data.py <PERF.DATA >PERF.DATA

Keeps only a few records of each type, so that most mutations hit something new.
"""

import collections
import struct
import sys

DATA_EXTENT, FEATURE_BITS, HEADER_SIZE, MOST_OF_A_TYPE = 40, 72, 104, 12

file = bytearray(sys.stdin.buffer.read())
start, length = struct.unpack_from("<QQ", file, DATA_EXTENT)
seen, kept, at = collections.Counter(), b"", start
while at < start + length:
    kind, _, size = struct.unpack_from("<IHH", file, at)
    seen[kind] += 1
    if seen[kind] <= MOST_OF_A_TYPE or b".odex" in file[at:at + size]:
        kept += file[at:at + size]
    at += size

feature_count = bin(int.from_bytes(file[FEATURE_BITS:HEADER_SIZE], "little")).count("1")
for entry in range(at, at + 16 * feature_count, 16):
    offset, = struct.unpack_from("<Q", file, entry)
    struct.pack_into("<Q", file, entry, offset - length + len(kept))
struct.pack_into("<QQ", file, DATA_EXTENT, start, len(kept))
sys.stdout.buffer.write(file[:start] + kept + file[at:])
