"""usage: inlines.py PROGRAM

Compares perf-fold's inlined frames and their lines with llvm-symbolizer's, at every instruction.
Prints how many instructions lie in nested inlined calls.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

from linux_perf import mmap, recording, sample


def output(*command, given=None):
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout.decode()


program = str(Path(sys.argv[1]).resolve())
listing = output("objdump", "-d", "-j", ".text", "--no-show-raw-insn", program)
addresses = [int(address, 16) for address in re.findall(r"(?m)^ +([0-9a-f]+):", listing)]
addresses = addresses[::1 + len(addresses) // 50_000]
segment = re.search(r"LOAD +(\w+) (\w+) \w+ (\w+) \w+ R E", output("readelf", "-lW", program))
offset, start, length = (int(number, 16) for number in segment.groups())

# Each address has a thread of its own, so that each gets a line.
data = recording(mmap(1, start, length, program, offset)
                 + b"".join(sample(1, address, tid=address) for address in addresses))
folded = output("perf-fold", "-q", "--symfs", "/", "--raw-symbols", "--srcline", given=data)
ours = {int(line[1:line.index(";")]): line.rsplit(" ", 1)[0].split(";")[1:]
        for line in folded.splitlines()}

answers = output("llvm-symbolizer-22", "--output-style=JSON", "--no-demangle", "-e", program,
                 given="".join(f"{address:#x}\n" for address in addresses).encode())
wrong = deep = 0
for address, answer in zip(addresses, answers.splitlines(), strict=True):
    frames = json.loads(answer)["Symbol"][::-1]
    theirs = [frame["FunctionName"].replace(";", ":")
              + (f":{Path(frame['FileName']).name}:{frame['Line']}" if frame["Line"] else "")
              for frame in frames]
    deep += len(frames) > 2
    # The real function may have any of its aliases, so only its line is compared.
    if (ours[address][1:] != theirs[1:]
            or ours[address][0].partition(":")[2] != theirs[0].partition(":")[2]):
        wrong += 1
        if wrong < 4:
            print(f"{address:#x}:", ours[address], theirs, sep="\n  ", file=sys.stderr)
print(deep)
sys.exit(f"{wrong} of {len(addresses)} addresses differ" if wrong else 0)
