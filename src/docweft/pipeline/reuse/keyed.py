"""Updates a resource file that people keep, key by key. Its order, settings and further keys are theirs."""

from collections.abc import Iterator, Sequence, Set
from typing import cast

from docweft.document import Segment
from docweft.formats.protocol import Request
from docweft.formats.records import Entry, short, text_digest
from docweft.formats.resources.file import ResourceFile
from docweft.formats.resources.members import Member, Path
from docweft.formats.resources.paired import PairedResources
from docweft.pipeline.reuse.earlier import Reader
from docweft.pipeline.reuse.entries import identities, numbers_in
from docweft.pipeline.reuse.planning import Plan
from docweft.pipeline.reuse.tracing import Wording


def settings_of(file: ResourceFile) -> dict[Path, str]:
    """A digest for each value that is no text, such as an address or a date pattern."""
    texts = {member for message in file.messages for member in message.forms.values()}
    leaves = ((path, one) for path, one in file.members.items() if path and not one.members)
    return {path: _digest(file, path) for path, one in leaves if one not in texts}


def _digest(file: ResourceFile, path: Path) -> str:
    return short(path, file.members[path].span.of(file.content.text).split())


class KeyedOutput:
    def __init__(
        self, source: ResourceFile, output: ResourceFile, reader: Reader, settings: Set[str]
    ) -> None:
        """`settings` are the source's earlier ones. Plural forms that the output may lack get locked."""
        self._source, self._output, self._reader, self._settings = source, output, reader, settings
        paired = PairedResources(source, output, reader.languages.target_locale).segments
        self._wanted = {one.key: one for one in paired if one.text.plain}
        self._own = {one.key: one for one in source.segments}
        for segment in source.segments:
            segment.locked |= segment.key not in self._wanted
        self._known: set[str] = set()

    def translations(self, wordings: Sequence[Wording], record: Sequence[Entry]) -> list[Wording]:
        """Those of the source's keys, present or past. A new key may have been written on both sides."""
        entries = (*record, *(one.entry for one in wordings if one.entry))
        self._known = {digest for entry in entries for digest in entry.source_sentences}
        recorded, found = {entry.key for entry in record}, []
        for one in wordings:
            key, is_traced = one.segment.key, bool(one.entry and one.entry.source)
            source = self._own.get(key)
            is_new = not is_traced and text_digest(key or "") not in recorded
            if source and is_new and numbers_in(one.text.plain) <= numbers_in(source.text.plain):
                [identity] = identities([source], self._reader.languages.source)
                one.entry = self._reader.entry(source, identity, one.text)
            if source or (is_traced and key not in self._wanted):
                found.append(one)
        return found

    def updated(self, plan: Plan, written: ResourceFile) -> bytes:
        """`written` is the translation as it would be made from the source alone."""
        paths = {written.key(path): path for path in written.members}
        changed = [paths[one.key] for one in plan.outcomes if one.key in paths and not plan.stays_put(one)]
        changed += self._changed_settings(plan)
        plan.remarks += self._outdated_forms()
        gone = {one.segment.key for one in plan.wordings} - self._own.keys()
        output = self._output
        if needless := {cast(Member, one.locator) for one in output.segments if one.key in gone}:
            output = output.parse(output.without(needless), output.content.name, Request(side="translation"))
        locale = self._reader.languages.target_locale
        return PairedResources(written, output, locale).with_members(changed, locale)

    def _changed_settings(self, plan: Plan) -> Iterator[Path]:
        for path, digest in settings_of(self._source).items():
            is_there = path in self._output.members
            if digest in self._settings or (self._source.members[path].is_kept and not is_there):
                continue
            if not is_there or _digest(self._output, path) in self._settings:
                yield path
            elif _digest(self._output, path) != digest:
                message = f"the value of {self._source.key(path)} has changed; review the translation's"
                plan.remarks.append((None, message))

    def _outdated_forms(self) -> Iterator[tuple[Segment | None, str]]:
        """Plural forms that only the translation has."""
        for key, one in self._wanted.items():
            digests = map(text_digest, self._reader.sources.sentences(one.text.plain))
            if key not in self._own and one.translation and not self._known.issuperset(digests):
                yield None, f"{key} is kept, but its source has changed; review “{one.translation.plain}”"
