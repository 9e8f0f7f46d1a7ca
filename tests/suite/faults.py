"""usage: faults.py LIBRARY KIND COMMAND...

Makes the first call of a kind fail, then the second, and so on to the last.
"""

import itertools
import os
import subprocess
import sys

library, kind, *command = sys.argv[1:]
clean = subprocess.run(command, capture_output=True, check=True).stdout
sanitizer = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0:detect_leaks=0"

for number in itertools.count(1):
    result = subprocess.run(command, capture_output=True, env=dict(
        os.environ, FAULT=kind, FAULT_AT=str(number), FAULT_FIRED="fired", LD_PRELOAD=library,
        ASAN_OPTIONS=sanitizer))
    if not os.path.exists("fired"):
        break
    os.remove("fired")
    is_right = result.returncode == 0 and result.stdout == clean
    is_refused = result.returncode == 1 and result.stderr.startswith(f"{command[0]}: ".encode())
    assert is_right or is_refused, (number, result.returncode, result.stderr)
assert number > 1, "no call failed"
