"""usage: examples.py ROOT

In the README's indented blocks and the pages' displays, a line that starts with "$ " is a command
and what follows is its output. A file's commands run in one scratch folder that has tests/data.
"""

import re
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

root = Path(sys.argv[1])
EXAMPLE = re.compile(r"(?m)^\$ ((?:.*[|\\]\n)*.*\n)((?:(?!\$ ).*\n)*)")
ROFF_ESCAPES = {"e": "\\", "&": "", "-": "-", "(aq": "'", "(dq": '"', "(ha": "^", "(ti": "~"}


def unescape(match):
    name = match[1]
    return chr(int(name[2:-1], 16)) if name.startswith("[u") else ROFF_ESCAPES[name]


def blocks(path):
    text = path.read_text()
    if path.suffix == ".md":
        return map(textwrap.dedent, re.findall(r"(?m)(?:^    .*\n)+", text))
    return [re.sub(r"\\(\(..|\[u\w+\]|.)", unescape, block)
            for block in re.findall(r"(?ms)^\.Bd -literal[^\n]*\n(\$ .*?)^\.Ed", text)]


count = 0
for path in [root / "README.md", *sorted(root.glob("man/*.[157]"))]:
    with tempfile.TemporaryDirectory(dir=".") as folder:
        Path(folder, "tests").symlink_to(root / "tests")
        for block in blocks(path):
            for command, expected in EXAMPLE.findall(block):
                result = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=folder,
                                        stdin=subprocess.DEVNULL, capture_output=True, text=True)
                assert result.returncode in (0, 3), (path.name, command, result.stderr)
                assert result.stdout == expected, f"{path.name}: {command}printed\n{result.stdout}"
                count += 1
assert count > 20, count
