"""Any program that writes one line of translation for each line that it reads."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from docweft.engines.protocol import Ability, Candidate, Request
from docweft.errors import EngineError, InputError


class CommandEngine:
    abilities: frozenset[Ability] = frozenset()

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
        files = filter(os.path.isfile, self._words)
        self.fingerprint = repr([self._words, [Path(file).stat().st_mtime_ns for file in files]])

    def can_copy(self, text: str) -> bool:
        return True

    def translate(self, requests: Sequence[Request], n_best: int = 1) -> list[list[Candidate]]:
        if not requests:
            return []
        # Other line separators than \n would be lines to some programs and not to others.
        lines = "".join(" ".join(request.text.splitlines()) + "\n" for request in requests)
        # A Python program on Windows would otherwise read and write its pipes in the local code page.
        environment = {"PYTHONIOENCODING": "utf-8", **os.environ}
        try:
            done = subprocess.run(self._words, input=lines.encode(), capture_output=True, env=environment)
        except OSError as error:
            raise EngineError(f"cannot run {self.name}: {error.strerror}") from error
        if done.returncode:
            complaint = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise EngineError(
                f"{self.name} exited with status {done.returncode}: {complaint or 'no message'}"
            )
        try:
            replies = done.stdout.decode("utf-8-sig").removesuffix("\n").split("\n") if done.stdout else []
        except UnicodeDecodeError as error:
            raise EngineError(f"{self.name} must write UTF-8: {error}") from error
        if len(replies) != len(requests):
            raise EngineError(f"{self.name} was given {len(requests)} lines and wrote {len(replies)}")
        return [[Candidate(reply.strip())] for reply in replies]
