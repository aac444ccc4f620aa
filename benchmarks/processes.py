"""Time and peak memory of a whole Python process. Needs os.wait4, so not Windows."""

import os
import subprocess
import sys
import time
from tempfile import TemporaryFile
from typing import NamedTuple


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float | None = None
    output: bytes = b""

    def __str__(self):
        memory = f", {self.megabytes:,.0f} MB" if self.megabytes else ""
        return f"{self.seconds:.2f} s, {self.cpu_seconds:.2f} CPU s{memory}"


def timed(*arguments, stdin=None):
    """A child's peak memory is at least its parent's, so call this before loading any model."""
    command, start = [sys.executable, *map(str, arguments)], time.perf_counter()
    with TemporaryFile() as output, TemporaryFile() as messages:
        process = subprocess.Popen(command, stdin=stdin, stdout=output, stderr=messages)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        messages.seek(0)
        said = messages.read().decode(errors="replace")
        has_findings = process.returncode == 1 and "check" in arguments and "Traceback" not in said
        if process.returncode and not has_findings:
            sys.exit(f"{' '.join(map(str, arguments))} failed:\n{said}")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Usage(seconds, usage.ru_utime + usage.ru_stime, megabytes, output.read())
