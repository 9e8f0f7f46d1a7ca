"""usage: cuts.py FILE TRAITS COMMAND...

Cuts the file at many bytes. A result that comes with no message must be that of whole lines.
"""

import functools
import random
import subprocess
import sys

path, traits, *command = sys.argv[1:]
data = open(path, "rb").read()
SHOWS_CUTS = "hides-cuts" not in traits.split()


@functools.cache
def run(text):
    result = subprocess.run(command, input=text, capture_output=True)
    assert result.returncode in (0, 1), (len(text), result)
    assert result.returncode == 0 or result.stderr, (len(text), result)
    return result


# Some filters always sum up on stderr, so only a further line is a warning.
usual_lines = run(data).stderr.count(b"\n")
rng = random.Random(1)
for length in [*range(max(1, len(data) - 70), len(data)), *rng.sample(range(len(data)), 30)]:
    cut = data[:length]
    result = run(cut)
    is_warned = b"cut short" in result.stderr or result.stderr.count(b"\n") > usual_lines
    if result.returncode or is_warned:
        continue
    start, end = cut.rfind(b"\n") + 1, data.index(b"\n", length) + 1
    is_header = command[0] == "stackcollapse" and data[start:start + 1] != b"\t"
    wholes = [data[:start], data[:end]] if SHOWS_CUTS and not is_header else [cut + b"\n"]
    expected = [run(whole).stdout.rstrip(b"\n") for whole in wholes]
    assert result.stdout.rstrip(b"\n") in expected, (length, cut[-80:])
