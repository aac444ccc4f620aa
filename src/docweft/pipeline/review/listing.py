"""Lists a text's names and terms, with their renderings if it has been translated."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from spacy.tokens import Doc

from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Bitext
from docweft.discourse.terms.phenomenon import Terms
from docweft.discourse.terms.survey import Term, survey
from docweft.document import LanguagePair
from docweft.formats import ParsedFile
from docweft.formats.glossary import GlossaryEntry
from docweft.language.pairs import Pair
from docweft.language.tagging import tag
from docweft.pipeline.jobs.parts import packed
from docweft.pipeline.segments.segmenting import sentences_of
from docweft.pipeline.weighing.faults import faults_in


@dataclass
class ListedTerm:
    source: str
    kind: str
    """`name` or `term`."""
    example: str
    count: int = 0
    renderings: Counter[str] = field(default_factory=Counter)
    """As they stand in the translation, with their counts."""
    sound: Counter[str] = field(default_factory=Counter)
    """The dictionary forms that `check` does not warn of, with the evidence for each."""

    @property
    def entry(self) -> GlossaryEntry:
        """Every sound rendering is accepted, so the unedited glossary forces no word on another sense."""
        return GlossaryEntry(self.source, tuple(form for form, _ in self.sound.most_common()))


def list_terms(bitexts: Iterable[Bitext], languages: LanguagePair, least: int) -> list[ListedTerm]:
    """Those that occur at least `least` times in all the bitexts together, the most frequent first."""
    listed: dict[tuple[str, str], ListedTerm] = {}
    for bitext in bitexts:
        is_translated = any(pair.links for pair in bitext)
        faults = faults_in(bitext, [Terms(Brief(languages))]) if is_translated else ()
        slips = {(fault.sentence, fault.source_span) for fault in faults if fault.severity != "note"}
        for term in _standing_alone(survey(bitext, languages, least=1)):
            kind = "name" if term.word_class == "name" else "term"
            example = term.occurrences[0].pair.source.text
            row = listed.setdefault((term.key, kind), ListedTerm(term.source_form, kind, example))
            row.count += len(term.occurrences)
            preferred = term.preferred
            for rendering in term.renderings:
                row.renderings[rendering.label] += rendering.count
                is_slip = any((one.sentence, one.source_span) in slips for one in rendering.occurrences)
                if rendering.form and (rendering is preferred or not is_slip):
                    row.sound[rendering.form] += (
                        len(term.occurrences) if rendering is preferred else rendering.count
                    )
    return sorted((row for row in listed.values() if row.count >= least), key=lambda row: -row.count)


def untranslated_bitexts(files: Iterable[ParsedFile], language: str) -> Iterator[Bitext]:
    """The files' sentences, each beside an empty translation."""
    sentences = (
        sentence
        for file in files
        for document in file.documents
        for sentence in sentences_of([each for each in document.segments if not each.locked], language)
    )
    for part in packed((sentence, len(sentence.text)) for sentence in sentences):
        docs = tag([sentence.text for sentence in part], language)
        yield [
            Pair(doc, Doc(doc.vocab), [], source_atoms=each.atoms())
            for doc, each in zip(docs, part, strict=True)
        ]


def _standing_alone(terms: list[Term]) -> Iterator[Term]:
    """Nouns and names, but not a word that occurs only inside longer terms."""
    inside = {
        (one.sentence, token.i)
        for term in terms
        for one in term.occurrences
        if len(one.source) > 1
        for token in one.source
    }
    for term in terms:
        is_part = all(
            len(one.source) == 1 and (one.sentence, one.source.start) in inside for one in term.occurrences
        )
        if term.word_class != "adjective" and not is_part:
            yield term
