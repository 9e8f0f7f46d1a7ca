"""Checks that the fields of perf script -F do not change what stackcollapse makes of a recording.

usage: perf_fields.py RECORDING MOST [FIELD]...

Starts from perf's usual fields and the FIELDs, and adds or removes up to MOST at a time. Each
choice must give the stacks of the fields that matter alone, or a refusal that names -F.
"""
import functools
import itertools
import os
import re
import subprocess
import sys

RECORDING, MOST, *EXTRA = sys.argv[1:]
PERF = os.environ.get("PERF", "perf")
USUAL = frozenset(["comm", "tid", "cpu", "time", "period", "event", *EXTRA])
MATTER = {"comm", "period", "ip", "sym", "dso"}


def run(*command, text=b""):
    return subprocess.run(command, input=text, capture_output=True, check=False)


@functools.cache
def script(fields):
    """None if perf refuses the choice."""
    result = run(PERF, "script", "-i", RECORDING, "-F", ",".join(sorted(fields)))
    return result.stdout if result.returncode == 0 else None


def fault(fields):
    text = script(fields)
    if not text:
        return None
    result = run("stackcollapse", text=text)
    if result.returncode:
        # The manual says which fields a header needs.
        may_fail = "time" not in fields and not ({"comm", "event"} <= fields
                                                 and fields & {"period", "tid", "pid"})
        return None if may_fail and b"-F" in result.stderr else result.stderr
    plain = fields & MATTER | {"tid", "time", "event"}
    if "ip" not in fields:
        plain -= {"sym", "dso"}
    expected = run("stackcollapse", text=script(plain))
    if (result.stdout, result.stderr) != (expected.stdout, b"") or expected.returncode:
        return result.stderr + result.stdout
    return None


usage = run(PERF, "script", "-F", "none").stderr.decode()
offered = re.search(r"Fields: (\S+)", usage)[1].split(",")
# A field that prints nothing by itself prints nothing beside another.
fields = [field for field in offered if script(USUAL ^ {field}) != script(USUAL)]
assert script(USUAL) and len(fields) > 12, fields
failed = False
for count in range(int(MOST) + 1):
    for changed in itertools.combinations(fields, count):
        if (problem := fault(USUAL ^ set(changed))) is not None:
            print(*changed, problem[:300])
            failed = True
sys.exit(failed)
