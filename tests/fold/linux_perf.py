"""Writes made-up recordings in the layout of Linux perf. Each event's id is its index plus 1."""

import struct

from perf_data import KERNEL, USER, record

IP, TID, TIME, READ, CHAIN, PERIOD, RAW, BRANCHES, REGISTERS, STACK, IDENTIFIER = (
    1 << bit for bit in (0, 1, 2, 4, 5, 8, 10, 11, 12, 13, 16))
USUAL = IDENTIFIER | IP | TID | TIME | PERIOD | CHAIN
IN_KERNEL, IN_USER, IN_GUEST, DEFERRED = (2**64 - n for n in (128, 512, 2048, 640))
BUILD_IDS, RELEASE, ARCH, EVENT_NAMES, FOLDER = 2, 4, 6, 12, 24
ROUND = record(68, b"")
X86_REGISTERS = 0b111 << 6  # the frame pointer, the stack pointer and the ip


def words(*values):
    return struct.pack(f"<{len(values)}Q", *values)


def padded(text):
    return text.encode() + bytes(8 - len(text.encode()) % 8)


def string(text):
    return struct.pack("<I", len(padded(text))) + padded(text)


def attr(kind=1, config=0, fields=USUAL, period=0, read_format=0, flags=0, branches=0, registers=0):
    sample_id_all = 1 << 18
    return struct.pack("<II5Q24x2Q24x", kind, 112, config, period, fields, read_format,
                       flags | sample_id_all, branches, registers)


def other(kind, body, time=0, tid=0, misc=USER):
    return record(kind, body + struct.pack("<IIQQ", tid, tid, time, 1), misc)


def mmap(pid, start, length, path, offset=0, time=0, inode=0, generation=0, build_id=b"",
         misc=USER):
    identity = (struct.pack("<I20s", len(build_id), build_id) if build_id
                else words(0, inode, generation))
    return other(10, struct.pack("<iiQQQ", pid, pid, start, length, offset) + identity + words(5)
                 + padded(path), time, misc=misc | (1 << 14 if build_id else 0))


def kernel_map(start, length, path="[kernel.kallsyms]_text", build_id=b""):
    return mmap(-1, start, length, path, start, build_id=build_id, misc=KERNEL)


def comm(pid, name, time=0, tid=None, is_exec=False):
    return other(3, struct.pack("<II", pid, tid or pid) + padded(name), time,
                 misc=1 << 13 if is_exec else 0)


def fork(pid, parent, time=0, tid=None, misc=0):
    return other(7, struct.pack("<IIIIQ", pid, parent, tid or pid, parent, time), time, misc=misc)


def exit_of(pid, time=0, tid=None):
    return other(4, struct.pack("<IIIIQ", pid, 1, tid or pid, 1, time), time)


def sample(pid, *chain, time=1, period=1, event=0, tid=None, mode=USER, counts=b"", tail=b""):
    ip = next((address for address in chain if address < 2**64 - 4095), 0)
    return record(9, struct.pack("<QQIIQQ", event + 1, ip, pid, tid or pid, time, period) + counts
                  + words(len(chain), *chain) + tail, mode)


def copied(pid, ip, stack, frame_pointer=0, abi=2, **more):
    """A sample of an event with X86_REGISTERS, whose stack pointer is 0x7000."""
    copy = words(len(stack)) + (stack + words(len(stack)) if stack else b"")
    return record(9, struct.pack("<QQIIQQQ", 1, ip, pid, pid, 1, more.get("period", 1), 0)
                  + words(abi, frame_pointer, 0x7000, ip) + copy)


DWARF = attr(fields=USUAL | REGISTERS | STACK, registers=X86_REGISTERS)


def build_id_entry(path, build_id, misc=USER | 1 << 15):
    return record(67, struct.pack("<i20sI", -1, build_id, len(build_id)) + padded(path), misc)


def event_names(*names):
    return struct.pack("<II", len(names), 112) + b"".join(
        attr() + struct.pack("<I", 1) + string(name) + words(index + 1)
        for index, name in enumerate(names))


def recording(records, features=None, events=(attr(),), is_killed=False):
    features = features or {}
    ids = words(*range(1, len(events) + 1))
    attrs = b"".join(event + words(104 + 8 * index, 8) for index, event in enumerate(events))
    start = 104 + len(ids) + len(attrs)
    header = (b"PERFILE2" + words(104, 128, 104 + len(ids), len(attrs), start,
                                  0 if is_killed else len(records), 0, 0)
              + sum(1 << bit for bit in features).to_bytes(32, "little"))
    places, bodies = b"", b""
    for _, body in sorted(features.items()):
        places += words(start + len(records) + 16 * len(features) + len(bodies), len(body))
        bodies += body
    return header + ids + attrs + records + (b"" if is_killed else places + bodies)


def stream(records, features=None, events=(attr(),)):
    return b"".join([b"PERFILE2", words(16),
                     *(record(64, event + words(index + 1)) for index, event in enumerate(events)),
                     *(record(80, words(bit) + body) for bit, body in (features or {}).items()),
                     records])


def elf_file(machine, sections, loads=1):
    """A library whose offsets are its addresses, and whose first section starts at 0x1000.

    Each section is a name, a type, a link, the size of an entry, and bytes.
    """
    names = b"\0" + b"".join(section[0].encode() + b"\0" for section in sections)
    headers, bodies = bytes(64), b""
    for name, kind, link, entry_size, body in [*sections, ("", 3, 0, 0, names)]:
        start = 0x1000 + len(bodies)
        headers += struct.pack("<II4QI4x2Q", names.index(name.encode() + b"\0"), kind, 0, start,
                               start, len(body), link, 8, entry_size)
        bodies += body + bytes(-len(body) % 8)
    end = 0x1000 + len(bodies)
    header = struct.pack("<16sHHI3Q4x6H", b"\x7fELF\2\1\1", 3, machine, 1, 0, end + len(headers),
                         end, 64, 56, loads, 64, len(sections) + 2, len(sections) + 1)
    load = struct.pack("<II", 1, 5) + words(0, 0, 0, end, end, 0x1000)
    return header.ljust(0x1000, b"\0") + bodies + headers + load * loads
