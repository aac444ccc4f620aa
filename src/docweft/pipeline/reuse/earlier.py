"""Reads an existing output as translations, each with what is known of its source."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from docweft.document import LanguagePair, Segment, Text
from docweft.formats import ParsedFile, segments_of
from docweft.formats.records import Entry, text_digest
from docweft.pipeline.pairing.files import PairedFile
from docweft.pipeline.pairing.sentences import pair_sentences
from docweft.pipeline.reuse.cutting import Cutter, joined
from docweft.pipeline.reuse.entries import identities, markup_digest, sketch
from docweft.pipeline.reuse.tracing import Wording, traced


class Reader:
    def __init__(self, languages: LanguagePair) -> None:
        self.languages = languages
        self.sources, self.targets = map(Cutter, languages)

    def entry(self, source: Segment, identity: str, written: Text, machine: Sequence[str] = ()) -> Entry:
        """`machine` are the digests of the sentences that an engine wrote."""
        return Entry(
            "made",
            text_digest(source.key) if source.key else "",
            identity,
            tuple(map(text_digest, self.sources.sentences(source.text.plain))),
            markup_digest(source.text),
            sketch(source.text.plain),
            text_digest(written.plain),
            tuple(machine),
            markup_digest(written),
            sketch(written.plain),
        )

    def digests(self, translation: Text) -> tuple[str, ...]:
        return tuple(map(text_digest, self.targets.sentences(translation.plain)))

    def recorded(self, output: ParsedFile, record: Sequence[Entry]) -> list[Wording]:
        if output.bilingual:
            return list(self._bilingual(segments_of(output), record))
        return traced(segments_of(output), record, self.targets)

    def _bilingual(self, segments: Sequence[Segment], record: Sequence[Entry]) -> Iterator[Wording]:
        """It holds its own source. The record only tells what was changed without being marked so."""
        known = {(one.source, one.key): one for one in reversed(record)}
        for segment, identity in zip(segments, identities(segments, self.languages.source), strict=True):
            if not (text := segment.translation) or not text.plain:
                continue
            entry = self.entry(segment, identity, text)
            was = known.get((identity, entry.key))
            if was and was.state == "given" and was.written == entry.written:
                entry = was
            elif segment.doubt == "stale" or not segment.text.plain:
                entry = entry._replace(source="", source_sentences=(), source_words="")
            elif not segment.has_human_translation:
                guess = self.digests(text) if segment.by_machine else ()
                entry = entry._replace(sentences=was.sentences if was else guess)
            yield Wording(text, segment, entry)

    def vouched_for(self, file: PairedFile) -> list[Wording]:
        """An output without a record, beside the source that the user names. All of it is a person's."""
        if file.source is file.target:
            return list(self._bilingual(file.source.documents[0].segments, ()))
        sources = segments_of(file.source)
        named = dict(zip(sources, identities(sources, self.languages.source), strict=True))
        if any(one.runs_on for one in sources) and len(sources) == len(segments_of(file.target)):
            found = {one: [other] for one, other in zip(sources, segments_of(file.target), strict=True)}
        else:
            found = self._counterparts(file)
        wordings = []
        for source, targets in found.items():
            text = joined([one.text for one in targets], renumbered=True)
            entry = self.entry(source, named[source], text)._replace(markup=markup_digest(source.text))
            wordings += [Wording(text, targets[0], entry, rest=targets[1:])] if text.plain else []
        placed = {one for targets in found.values() for one in targets}
        left = (one for one in segments_of(file.target) if one not in placed and one.text.plain)
        return [*wordings, *(Wording(one.text, one) for one in left)]

    def _counterparts(self, file: PairedFile) -> dict[Segment, list[Segment]]:
        """Each source segment's translation, where that is made of whole segments."""
        links = dict.fromkeys(
            (source, target)
            for document in pair_sentences(file, self.languages)
            for one in document
            if one.source.text and one.target.text
            for source, _ in one.source.parts
            for target, _ in one.target.parts
        )
        owners: dict[Segment, set[Segment]] = {}
        for source, target in links:
            owners.setdefault(target, set()).add(source)
        runs = ((source, [target for _, target in run]) for source, run in groupby(links, lambda one: one[0]))
        return {source: run for source, run in runs if all(len(owners[one]) == 1 for one in run)}
