"""A program in a pseudo-terminal, timed from outside. It needs Linux or macOS."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import subprocess
import sys
import termios
from time import perf_counter

_CODES = re.compile(rb"\x1b\[[^A-Za-z]*[A-Za-z]")
#: A repaint is over once the terminal has been silent for this long.
_SILENCE = 0.06


class Program:
    def __init__(self, arguments, columns=120, rows=36, code=None):
        """`code` is the folder to import from, if not this checkout."""
        settings = {
            name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "COLUMNS", "LINES")
        }
        settings |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHONDONTWRITEBYTECODE": ""}
        if code:
            settings["PYTHONPATH"] = str(code)
        self._spawned = perf_counter()
        self._pid, self._terminal = pty.fork()
        if not self._pid:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
            os.execve(sys.executable, [sys.executable, *map(str, arguments)], settings)

    def shows(self, text, settle=0.3):
        """Milliseconds from the spawn until the text is painted."""
        painted = b""
        while text.encode() not in _CODES.sub(b"", painted):
            if not (more := self._output(20)):
                raise TimeoutError(f"{text!r} never came. The output ends: {painted[-300:]!r}")
            painted += more
        took = perf_counter() - self._spawned
        while self._output(settle):
            pass
        return 1000 * took

    def press(self, key):
        """Milliseconds from the key to the last byte of its repaint; None if it changed nothing."""
        pressed, ended = perf_counter(), None
        os.write(self._terminal, key.encode())
        while self._output(_SILENCE if ended else 1):
            ended = perf_counter()
        return ended and 1000 * (ended - pressed)

    def send(self, keys):
        os.write(self._terminal, keys.encode())

    def hang_up(self):
        """Closes the terminal, as closing its window does, and waits for the program to end."""
        os.close(self._terminal)
        os.waitpid(self._pid, 0)

    def end(self):
        """Gives the memory that it held, in MB."""
        held = int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self._pid)]))
        self.kill()
        return held / 1024

    def kill(self):
        """Gives the CPU time that it used, in milliseconds."""
        os.kill(self._pid, signal.SIGKILL)
        _, _, used = os.wait4(self._pid, 0)
        os.close(self._terminal)
        return 1000 * (used.ru_utime + used.ru_stime)

    def _output(self, budget):
        ready, _, _ = select.select([self._terminal], [], [], budget)
        return os.read(self._terminal, 2**16) if ready else b""
