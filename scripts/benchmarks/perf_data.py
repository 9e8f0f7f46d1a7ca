"""Writes made-up recordings in the layout of simpleperf's perf.data."""

import struct
import subprocess
from collections.abc import Iterable, Mapping, Sequence

Symbol = tuple[int, int, str]  # start, length, name

ELF, DEX, SYMBOL_MAP = 2, 3, 4
ARCH, FILES, META, PROTOBUF_FILES = 6, 128, 129, 132
SAMPLE_FIELDS = 1 << 0 | 1 << 1 | 1 << 2 | 1 << 6 | 1 << 7 | 1 << 8  # ip pid time id cpu period
KERNEL, USER = 1, 2


def record(kind: int, body: bytes, mode: int = USER) -> bytes:
    size = 8 + len(body)
    return struct.pack("<IHH", kind, size >> 16 if kind >= 32768 else mode, size & 0xFFFF) + body


def sample(pid: int, ip: int, period: int = 1, event: int = 0, mode: int = USER) -> bytes:
    """Each event's id is its index."""
    return record(9, struct.pack("<QIIQQQQ", ip, pid, pid, 0, event, 0, period), mode)


def mmap(pid: int, start: int, length: int, path: str, offset: int = 0,
         protection: int | None = None) -> bytes:
    body = struct.pack("<IIQQQ", pid, pid, start, length, offset)
    if protection is not None:
        body += struct.pack("<24xII", protection, 0)
    return record(1 if protection is None else 10, body + path.encode() + b"\0")


def comm(pid: int, name: str) -> bytes:
    return record(3, struct.pack("<II", pid, pid) + name.encode() + b"\0")


def fork(pid: int, parent: int) -> bytes:
    return record(7, struct.pack("<IIIIQ", pid, parent, pid, parent, 0))


def exit_of(pid: int, parent: int) -> bytes:
    return record(4, fork(pid, parent)[8:])


def compressed(records: bytes, piece: int = 60_000) -> bytes:
    stream = subprocess.run(["zstd", "-c"], input=records, capture_output=True, check=True).stdout
    return b"".join(record(81, stream[at:at + piece]) for at in range(0, len(stream), piece))


def split(whole: bytes, piece: int = 60_000) -> bytes:
    pieces = (record(32772, whole[at:at + piece]) for at in range(0, len(whole), piece))
    return b"".join(pieces) + record(32773, b"")


def sized(data: bytes) -> bytes:
    return struct.pack("<I", len(data)) + data


def file_entry(path: str, symbols: Sequence[Symbol], kind: int = ELF, min_vaddr: int = 0,
               tail: bytes = bytes(8)) -> bytes:
    return sized(path.encode() + struct.pack("<xIQI", kind, min_vaddr, len(symbols)) + b"".join(
        struct.pack("<QI", start, length) + name.encode() + b"\0"
        for start, length, name in symbols) + tail)


def varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + varint(value >> 7)


def protobuf(*fields: tuple[int, int | bytes]) -> bytes:
    return b"".join(varint(number << 3) + varint(value) if isinstance(value, int)
                    else varint(number << 3 | 2) + varint(len(value)) + value
                    for number, value in fields if value)


def protobuf_entry(path: str, symbols: Iterable[Symbol], min_vaddr: int = 0, offset: int = 0,
                   extra: bytes = b"") -> bytes:
    listed = ((4, protobuf((1, start), (2, length), (3, name.encode())))
              for start, length, name in symbols)
    return sized(protobuf((1, path.encode()), (2, ELF), (3, min_vaddr), *listed,
                          (6, protobuf((1, offset)))) + extra)


def recording(records: bytes, features: Mapping[int, bytes],
              events: Sequence[tuple[int, int, int]] = ((0, 0, 0),)) -> bytes:
    """An event is its type, its config and its flags."""
    ids = b"".join(struct.pack("<Q", index) for index in range(len(events)))
    attrs = b"".join(
        struct.pack("<I4xQ8xQ8xQ16xQQ", kind, config, SAMPLE_FIELDS, flags, 104 + 8 * index, 8)
        for index, (kind, config, flags) in enumerate(events))
    start = 104 + len(ids) + len(attrs)
    header = struct.pack("<8s6Q16x", b"PERFILE2", 104, 80, 104 + len(ids), len(attrs), start,
                         len(records)) + sum(1 << bit for bit in features).to_bytes(32, "little")
    places, bodies = b"", b""
    for _, body in sorted(features.items()):
        places += struct.pack("<QQ", start + len(records) + 16 * len(features) + len(bodies),
                              len(body))
        bodies += body
    return header + ids + attrs + records + places + bodies
