"""Any program that writes one line of translation for each line that it reads."""

import os
import re
import shlex
import shutil
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from docweft.engines.protocol import Ability, Candidate, Request
from docweft.errors import EngineError, InputError

_PATIENCE = "DOCWEFT_COMMAND_TIMEOUT"
_USUAL_PATIENCE = 300
"""Seconds for each hundred lines."""
_FIRST_PORTION = 16
_SECONDS_A_PORTION = 2


class CommandEngine:
    abilities: frozenset[Ability] = frozenset()
    may_change_unseen = True
    """Nobody can tell what a program reads, so its replies serve to resume a job, and never to repeat one."""

    def __init__(self, command: str) -> None:
        self.name = f"cmd:{command}"
        try:
            # Windows paths are full of backslashes, which are no escapes there.
            self._words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
        except ValueError as error:
            raise InputError(f"cannot read the engine {self.name!r}: {error}") from error
        if not self._words or not (program := shutil.which(self._words[0])):
            raise InputError(f"the engine {self.name!r} names no program that can be found")
        self._words[0] = program  # Windows would not find a .bat or .cmd by its stem
        self.fingerprint = repr([self._words, _versions_of_files(self._words)])
        patience = os.environ.get(_PATIENCE) or str(_USUAL_PATIENCE)
        if not re.fullmatch(r"[1-9]\d{0,5}", patience):
            raise InputError(f"{_PATIENCE} must be a whole number of seconds, not {patience!r}")
        self._patience = int(patience)
        self.portion = _FIRST_PORTION
        """How many lines a job should send at once, so that little is lost if it is stopped."""
        self._seconds_a_line = float("inf")

    def can_copy(self, text: str) -> bool:
        return True

    def translate(self, requests: Sequence[Request], n_best: int = 1) -> list[list[Candidate]]:
        if not requests:
            return []
        # Other line separators than \n would be lines to some programs and not to others.
        lines = "".join(" ".join(request.text.splitlines()) + "\n" for request in requests)
        start = time.monotonic()
        written = self._run(lines.encode(), self._patience * max(len(requests) / 100, 1))
        self._pace(len(requests), time.monotonic() - start)
        try:
            replies = written.decode("utf-8-sig").removesuffix("\n").split("\n") if written else []
        except UnicodeDecodeError as error:
            raise EngineError(f"{self.name} must write UTF-8: {error}") from error
        if len(replies) != len(requests):
            raise EngineError(f"{self.name} was given {len(requests)} lines and wrote {len(replies)}")
        return [[Candidate(reply.strip())] for reply in replies]

    def _run(self, lines: bytes, seconds: float) -> bytes:
        # A Python program on Windows would otherwise read and write its pipes in the local code page.
        environment = {"PYTHONIOENCODING": "utf-8", **os.environ}
        pipe = subprocess.PIPE
        try:
            process = subprocess.Popen(self._words, stdin=pipe, stdout=pipe, stderr=pipe, env=environment)
        except OSError as error:
            raise EngineError(f"cannot run {self.name}: {error.strerror}") from error
        with process:
            try:
                written, errors = process.communicate(lines, seconds)
            except subprocess.TimeoutExpired as error:
                raise EngineError(
                    f"{self.name} had not finished after {seconds:.0f} s, and was stopped; "
                    f"if it is only slow, raise {_PATIENCE}"
                ) from error
            finally:
                if process.poll() is None:
                    _stop(process.pid)
        if process.returncode:
            complaint = errors.decode(errors="replace").strip().rpartition("\n")[2] or "no message"
            raise EngineError(f"{self.name} exited with status {process.returncode}: {complaint}")
        return written

    def _pace(self, lines: int, seconds: float) -> None:
        """Portions grow while they are quick, or while starting the program is what takes the time."""
        if lines >= self.portion:
            if seconds < _SECONDS_A_PORTION or seconds / lines < 0.7 * self._seconds_a_line:
                self.portion = int(lines * min(max(_SECONDS_A_PORTION / max(seconds, 0.01), 2), 64))
            self._seconds_a_line = seconds / lines


def _versions_of_files(words: Sequence[str]) -> list[tuple[int, int]]:
    """Of the files that a command names, also in `sh -c 'python a.py'`, `--model=a.bin` and `-m a`."""
    names = [*words, *(part for word in words for part in re.split(r"""[\s=|;&<'"]+""", word))]
    files = filter(os.path.isfile, (*names, *(f"{name.replace('.', '/')}.py" for name in names)))
    return [(status.st_size, status.st_mtime_ns) for status in (Path(file).stat() for file in files)]


def _stop(process_id: int) -> None:
    """With the programs that it started, since a script is mostly a wrapper."""
    import psutil

    with suppress(psutil.Error):
        parent = psutil.Process(process_id)
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.Error):
                process.kill()
