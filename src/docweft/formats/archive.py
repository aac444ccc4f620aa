"""Zip containers: DOCX, EPUB and XLSX."""

import io
import zipfile
import zlib
from collections.abc import Mapping
from copy import copy

from docweft.errors import InputError
from docweft.formats import limits
from docweft.formats.content import Content

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError)


class Archive:
    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self._data = data
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            is_ole = data.startswith(b"\xd0\xcf\x11\xe0")
            cause = (
                "has a password or an old Office format" if is_ole else "is damaged or not a zip container"
            )
            raise InputError(f"{name} {cause}") from error
        members = self._zip.infolist()
        if len(members) > limits.ARCHIVE_MEMBERS:
            raise InputError(f"{name} holds more than the limit of {limits.ARCHIVE_MEMBERS:,} files")
        # zipfile never unpacks more than a member's stated size.
        if sum(member.file_size for member in members) > limits.UNPACKED_BYTES:
            raise InputError(f"{name} unpacks to more than the limit of {limits.UNPACKED_BYTES // 2**20} MB")
        self.members = {member.filename: member for member in members}

    def read(self, member: str) -> bytes:
        if member not in self.members:
            raise InputError(f"{self.name} lacks its part {member}")
        if self.members[member].file_size > limits.FILE_BYTES:
            raise InputError(
                f"{self.name}: {member} is larger than the limit of {limits.FILE_BYTES // 2**20} MB"
            )
        try:
            return self._zip.read(member)
        except _DAMAGE as error:
            raise InputError(f"{self.name}: cannot unpack {member} ({error})") from error

    def content(self, member: str) -> Content:
        return Content(self.read(member), f"{self.name}: {member}")

    def replacing(self, changed: Mapping[str, bytes | None]) -> bytes:
        """The container with some members changed, added or, for None, dropped. Order and dates stay."""
        if all(member in self.members and data == self.read(member) for member, data in changed.items()):
            return self._data
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w") as target:
            target.comment = self._zip.comment
            for member in dict.fromkeys([*self.members, *changed]):
                if (data := changed[member] if member in changed else self.read(member)) is None:
                    continue
                if member in self.members:
                    target.writestr(copy(self.members[member]), data)
                else:
                    target.writestr(zipfile.ZipInfo(member), data, zipfile.ZIP_DEFLATED)
        return out.getvalue()
