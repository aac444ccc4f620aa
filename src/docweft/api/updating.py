"""The outputs that `translate` finds in its way: whether it can go on from them, and how it replaces them."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from docweft.api.destinations import InMemory
from docweft.document import Segment
from docweft.errors import InputError
from docweft.formats import ParsedFile, files_in, format_of, parse_bytes, read_file, segments_of
from docweft.formats.content import read_bytes
from docweft.formats.lines import LinesFile
from docweft.formats.lock import Lock
from docweft.formats.memory import Memory
from docweft.formats.outputs import Outputs, state_of
from docweft.formats.plain import PlainFile
from docweft.formats.po import PoFile
from docweft.formats.records import Entry, Origin, digest_of, keep_copy, keep_record, record_of
from docweft.formats.resources.file import ResourceFile
from docweft.formats.tags import serves
from docweft.pipeline.pairing.files import BILINGUAL, PairedFile
from docweft.pipeline.reuse.earlier import Reader
from docweft.pipeline.reuse.entries import identities
from docweft.pipeline.reuse.keyed import KeyedOutput, settings_of
from docweft.pipeline.reuse.layout.merging import ConflictError
from docweft.pipeline.reuse.moving import Holding, hand_over
from docweft.pipeline.reuse.planning import Outcome, Plan
from docweft.pipeline.reuse.tracing import Wording
from docweft.pipeline.reuse.undoing import undone
from docweft.pipeline.reuse.updating import Update, record_for

logger = logging.getLogger(__name__)

ADVICE = "to update it, name the source that it translates with --previous; or "


@dataclass(frozen=True)
class Settings:
    """Digests of what an engine's translations stand or fall with."""

    asked: str
    engine: str
    """Of its files, so it means nothing on another machine."""
    is_fresh: bool
    may_change_unseen: bool
    takes_source_layout: bool


class Target:
    """One output, with what is known of how it was made."""

    def __init__(
        self,
        source: Path | InMemory,
        path: Path | None,
        previous: Path | None,
        lock: Lock | None,
        *,
        updates: bool,
    ) -> None:
        self.source, self.path, self._lock = source, path, lock
        self._state = state_of(path) if path else "vacant"
        self._is_there = updates and self._state != "vacant"
        record = record_of(path) if path and self._is_there else None
        self._local = record.origin if record else None
        self._origin = (lock.get(path) if lock and path and self._is_there else None) or self._local
        if lock and self._origin and self._state == "ours":  # then this machine knows best
            self._origin = self._local
        self._previous = previous if self._is_there and not (self._origin and self._origin.entries) else None
        self._version, self._old_settings = "", set[str]()
        self._vouched: tuple[Entry, ...] = ()
        """In place of a record, from the source that the user names."""

    @property
    def may_continue(self) -> bool:
        """A bilingual file holds its old source itself."""
        is_recorded = bool(self._origin and self._origin.entries)
        return self._is_there and (
            is_recorded or bool(self._previous) or format_of(str(self.source)) in BILINGUAL
        )

    def holdings(self, file: ParsedFile | None, format: str | None, reader: Reader) -> Iterator[Holding]:
        """Reads the output. `file` is its source, unless that is gone."""
        self._reader, self._format = (
            reader,
            ("lines" if isinstance(file, LinesFile) else "text" if isinstance(file, PlainFile) else format),
        )
        self._output, wordings = self._earlier() if self.may_continue else (None, [])
        segments = [one for one in segments_of(file) if one.text.plain] if file else []
        kind = type(file or self._output)
        self._holding = Holding(kind, set(identities(segments, reader.languages.source)), wordings)
        yield self._holding
        if isinstance(self._output, PoFile):
            yield Holding(kind, set(), reader.recorded(self._output.obsolete, ()))

    def update(self, file: ParsedFile, memory: Memory | None, settings: Settings) -> Update:
        data = self.source.data if isinstance(self.source, InMemory) else read_bytes(self.source)
        self._version, self._settings = digest_of(data), settings
        earlier, own, adopted = self._output, self._holding.wordings, self._holding.adopted
        entries = (self._vouched or (self._origin.entries if self._origin else ())) if earlier else ()
        keyed = None
        if self._state != "ours" and isinstance(file, ResourceFile) and isinstance(earlier, ResourceFile):
            known = {name for entry in entries for name in entry.frame} | self._old_settings
            keyed = KeyedOutput(file, earlier, self._reader, known)
            own = keyed.translations(own, entries)
        plan = Plan(file, self._reader, own + adopted, entries, memory, keeps_machine=self._keeps_machine())
        if earlier and not (self._previous or self._is_of_this_source() or plan.uses_any_of(own)):
            Outputs([self.path], advice=ADVICE)
            earlier, plan = None, Plan(file, self._reader, adopted, memory=memory)
        self._is_continued = earlier is not None
        return Update(plan, self._reader, earlier, keyed if earlier else None)

    def _earlier(self) -> tuple[ParsedFile | None, list[Wording]]:
        assert self.path
        languages = self._reader.languages
        made_in = self._origin.locales[1] if self._origin else languages.target_locale
        try:
            output = self._parsed(read_bytes(self.path), self.path)
        except InputError:
            if self._state != "ours":
                raise
            return None, []
        made_in = (output.bilingual and output.translation_language) or made_in
        if not serves(made_in, languages.target_locale):
            Outputs([self.path], advice=f"it is in {made_in}; ")
            return None, []
        if self._previous and not output.bilingual:
            old = read_file(
                self._previous, self._format, source=languages.source_locale, target=languages.target_locale
            )
            self._old_settings = set(settings_of(old).values() if isinstance(old, ResourceFile) else ())
            if len(old.documents) == len(output.documents) or self._format == "lines":
                both = PairedFile.of(self.path, old, output, self._previous, languages.target_locale)
                wordings = self._reader.vouched_for(both)
                self._vouched = record_for(old, wordings, self._reader)
                return output, wordings
            raise InputError(f"{self._previous} and {self.path} do not have the same documents")
        return output, self._reader.recorded(output, self._origin.entries if self._origin else ())

    def _parsed(self, data: bytes, path: Path) -> ParsedFile:
        source, target = self._reader.languages.locales
        format = self._format or format_of(str(self.source))
        name = str(path if format else self.source)
        return parse_bytes(data, name, format, source=source, target=target, side="translation")

    def _is_of_this_source(self) -> bool:
        return bool(self._origin and self._origin.source == self.made_from)

    @property
    def made_from(self) -> str | None:
        return str(self.source.resolve()) if isinstance(self.source, Path) else None

    def _keeps_machine(self) -> bool:
        origin, now = self._origin, self._settings
        if now.is_fresh or not origin:
            return not now.is_fresh
        # The only reason to run it again over the same two files is that the engine has changed.
        is_rerun = self._state == "ours" and origin.version == self._version and not self._lock
        is_same_engine = not self._local or self._local.engine in ("", now.engine)
        return origin.settings == now.asked and is_same_engine and not (is_rerun and now.may_change_unseen)

    def write(self, update: Update, outputs: Outputs, remarked: set[Segment]) -> bytes:
        """A corrected output that needs nothing is left as it is, byte for byte."""
        if not self.path:
            return update.data()
        is_theirs = self._is_continued and self._state != "ours"
        is_same = self._version == (
            digest_of(read_bytes(self._previous)) if self._previous else self._origin and self._origin.version
        )
        is_same = is_same and not self._settings.takes_source_layout
        if is_left := is_theirs and is_same and update.plan.is_all_kept and not self._holding.adopted:
            data, written = read_bytes(self.path), None
            update.plan.remarks[:] = [one for one in update.plan.remarks if one[0]]
        else:
            is_merged = is_theirs and not self._settings.takes_source_layout
            written = self._read_back(data := update.data(is_merged=is_merged))
            if is_merged:
                data = self._merged(update, data, written)
            elif is_theirs:
                update.leave_out([one.text.plain for one in update.plan.additions])
            update.plan.remarks += undone(update.plan) if is_theirs else ()
        origin = Origin(
            self.made_from,
            self._reader.languages.locales,
            update.entries(written, remarked),
            self._version,
            self._settings.asked,
            self._settings.engine,
        )
        if is_left:
            origin = self._as_left(origin)
            keep_record(self.path, None, origin)
        else:
            if is_theirs and data != read_bytes(self.path):
                logger.info("%s, as it was before, is kept as %s", self.path, keep_copy(self.path))
            is_peoples = bool(self._holding.adopted) or (is_theirs and update.holds_human_work)
            outputs.write(self.path, data, origin, is_own=not is_peoples)
        if self._lock:
            self._lock.put(self.path, origin)
        return data

    def _merged(self, update: Update, data: bytes, written: ParsedFile | None) -> bytes:
        try:
            return update.with_their_frame(data, written, self._read_back)
        except ConflictError as error:
            raise InputError(
                f"cannot update {self.path} without losing work, so it is left as it is: {error}. "
                "Undo that edit and run this again, or give --source-layout, "
                "which keeps the corrected words and nothing else"
            ) from error

    def _as_left(self, origin: Origin) -> Origin:
        """The record that it had still holds, and keeps the lock from changing."""
        return replace(origin, entries=self._origin.entries or origin.entries) if self._origin else origin

    def _read_back(self, data: bytes) -> ParsedFile | None:
        try:
            return self._parsed(data, self.path or Path())
        except InputError:  # as a test set of sources is, when it is read for translations
            return None


def updates_of(
    targets: Sequence[tuple[Target, ParsedFile | None]],
    format: str | None,
    reader: Reader,
    memory: Memory | None,
    settings: Settings,
) -> list[Update]:
    """For each target that has a source."""
    hand_over([holding for one, file in targets for holding in one.holdings(file, format, reader)])
    return [one.update(file, memory, settings) for one, file in targets if file]


def orphans(given: Sequence[object], output: Path | None, lock: Lock | None) -> Iterator[Target]:
    """The outputs in a folder whose sources have been deleted or renamed."""
    folders = [one.resolve() for one in map(Path, map(str, given)) if one.is_dir()]
    for path in files_in(output) if folders and output and output.is_dir() else ():
        origin = (lock and lock.get(path)) or ((record := record_of(path)) and record.origin)
        source = Path(origin.source).resolve() if origin and origin.source and origin.entries else None
        if source and not source.exists() and any(map(source.is_relative_to, folders)):
            logger.warning("%s is out of date, as its source is gone; delete it", path)
            yield Target(source, path, None, lock, updates=True)


def previous_of(source: Path | InMemory, given: Sequence[object], previous: Path | None) -> Path | None:
    """The earlier version of a file. `previous` is a folder if the source was found in one."""
    if previous and not previous.exists():
        raise InputError(f"--previous: there is no {previous}")
    if not previous or not previous.is_dir():
        return previous
    if isinstance(source, InMemory):
        return None
    folders = (Path(str(one)) for one in given if Path(str(one)).is_dir())
    home = next(filter(source.is_relative_to, folders), source.parent)
    return old if (old := previous / source.relative_to(home)).is_file() else None


def summary(updates: Sequence[Update]) -> dict[Outcome, int]:
    """Says how many segments were kept, redone and new, unless all were new."""
    counts = sum((one.plan.counts for one in updates), Counter[Outcome]())
    if counts.keys() - {"new"}:
        remembered = f", {counts['memory']} from the memory" * bool(counts["memory"])
        logger.info(
            "%d kept%s, %d redone, %d new", counts["kept"], remembered, counts["redone"], counts["new"]
        )
    return {name: counts[name] for name in ("kept", "memory", "redone", "new")}
