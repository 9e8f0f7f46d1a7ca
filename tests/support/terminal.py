"""usage: terminal.py COLUMNS COMMAND...

Runs a command with a pseudo-terminal as its stdout and stderr, and prints what that receives.
"""

import contextlib
import fcntl
import os
import struct
import subprocess
import sys
import termios
import tty

screen, terminal = os.openpty()
tty.setraw(terminal)
fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, int(sys.argv[1]), 0, 0))
process = subprocess.Popen(sys.argv[2:], stdout=terminal, stderr=terminal)
os.close(terminal)
with contextlib.suppress(OSError):  # EIO is how a terminal ends
    while data := os.read(screen, 65536):
        sys.stdout.buffer.write(data)
sys.exit(process.wait())
