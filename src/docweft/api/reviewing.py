"""Going through a translation sentence by sentence, as the review page does."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, Unpack

from docweft.api.checking import Options, given_files, review_of
from docweft.api.inputs import PathName
from docweft.discourse.phenomenon import Fault
from docweft.document import apply_edits
from docweft.edits import edits_between
from docweft.errors import InputError
from docweft.formats.glossary import GlossaryEntry, glossary_bytes
from docweft.formats.revising import State
from docweft.pipeline.review.carrying import cut_of
from docweft.pipeline.review.decisions import ConflictError, Decisions
from docweft.pipeline.review.dismissals import fingerprint
from docweft.pipeline.review.rechecking import TermUse
from docweft.pipeline.review.wordings import Tag, Wording, carried, joined, placed, plain
from docweft.pipeline.review.workbench import Workbench
from docweft.reports.review_rows import row_data

Typed = str | Sequence[str | Mapping[str, str]]
"""Plain text, whose tags follow their words; or words with a `{"tag": key}` for each tag."""


class Revision:
    """Takes the arguments of `check`, for one file. No file is changed: `data` gives the result."""

    def __init__(self, source: PathName, target: PathName | None = None, **options: Unpack[Options]) -> None:
        review = review_of(source, target, options, given_files())
        self.unchecked = review.empty_result().unchecked
        self._bench = Workbench(review)
        self.languages, self.is_bilingual = self._bench.languages, review.files.files[0].target.bilingual
        self.given = cut_of(self._bench.sentences)
        self._faults: dict[int, list[Fault]] = {}
        self._touched = set(range(len(self.given)))
        self._terms: tuple[list[object], list[TermUse]] = [], []

    @property
    def decisions(self) -> Decisions:
        """Set it to an earlier value to undo."""
        return self._bench.decisions

    @decisions.setter
    def decisions(self, decisions: Decisions) -> None:
        dismissed = decisions.differences(self.decisions, "dismissed")
        named = {int(name.partition("-")[0]) for name in dismissed} | decisions.differences(
            self.decisions, "notes"
        )
        self._touched |= self._bench.adopt(decisions) | {at for at in named if at < len(self.given)}

    @property
    def is_settled(self) -> bool:
        """False while a long document has been checked only near its latest edits."""
        return not self._bench.unsettled

    def settling(self) -> Callable[[], Callable[[], None]]:
        """The check of the whole, to run beside other calls, and then a call that takes its result in."""
        return self._bench.settling()

    def changed_rows(self) -> dict[int, dict[str, Any]]:
        """Those that may differ from what the last call gave; at first, all."""
        self._refresh()
        touched, self._touched = self._touched, set()
        return {at: row_data(self._bench, at, dict(self._named(at))) for at in sorted(touched)}

    def _refresh(self) -> None:
        faults = {at: own for survey in self._bench.surveys() for at, own in survey.faults.items()}
        self._touched |= {at for at in {*faults, *self._faults} if faults.get(at) is not self._faults.get(at)}
        self._faults = faults

    def _named(self, at: int) -> Iterator[tuple[str, Fault]]:
        seen = Counter[str]()
        for fault in self._faults.get(at, ()):
            name = f"{at}-{fingerprint(fault, self._bench.bitext[at])}"
            yield name + "+" * seen[name], fault
            seen[name] += 1

    def terms(self) -> list[TermUse]:
        """Repeated nouns and names, the most varied first. It is the same list until they change."""
        surveys, chosen = self._bench.surveys(), self.decisions.renderings
        basis: list[object] = [chosen, *(survey.terms for survey in surveys)]
        if list(map(id, basis)) != list(map(id, self._terms[0])):
            uses: dict[str, TermUse] = {}
            for one in (use for survey in surveys for use in survey.terms):
                use = uses.setdefault(one.source, TermUse(one.source, chosen.get(one.source)))
                use.renderings = dict((Counter(use.renderings) + Counter(one.renderings)).most_common())
                use.places += one.places
            self._terms = (
                basis,
                sorted(uses.values(), key=lambda use: (-len(use.renderings), -len(use.places))),
            )
        return self._terms[1]

    def accept(self, finding: str) -> None:
        if not (fault := self._fault(finding)).changes:
            raise InputError("that finding has no proposal; edit the sentence")
        self.decisions = self._bench.accepting(fault)

    def dismiss(self, finding: str) -> None:
        self._fault(finding)
        self.decisions = self.decisions.with_values(dismissed={finding: True})

    def restore(self, finding: str) -> None:
        self.decisions = self.decisions.with_values(dismissed={finding: None})

    def preview(self, term: str, rendering: str) -> list[dict[str, Any]]:
        """Each sentence that `choose` would change, and each that it must leave, whose `after` is None."""
        edits, left = self._bench.choosing(*_term_as_typed(term, rendering))
        texts = {at: self._bench.bitext[at].target.text for at in sorted({*edits, *left})}
        return [
            {"sentence": at, "before": text, "after": apply_edits(text, edits[at]) if at in edits else None}
            for at, text in texts.items()
        ]

    def choose(self, term: str, rendering: str, agreed: Mapping[int, str] | None = None) -> None:
        """`rendering` is in its dictionary form. With `agreed`, only those sentences change, and only so."""
        term, rendering = _term_as_typed(term, rendering)
        edits = dict(self._bench.choosing(term, rendering)[0])
        if agreed is not None:
            edits = {at: own for at, own in edits.items() if at in agreed}
            if {
                at: apply_edits(self._bench.bitext[at].target.text, own) for at, own in edits.items()
            } != agreed:
                raise ConflictError(
                    "these sentences have changed since the preview; choose the rendering again"
                )
        self.decisions = self._bench.editing(edits).with_values(renderings={term: rendering})

    def reword(self, sentence: int, text: Typed) -> None:
        old, tags = self._bench.wording(self._known(sentence)), self._bench.manuscript.tags(sentence)
        if isinstance(text, str):
            new = carried(old, edits_between(plain(old), _as_typed(text).strip()))
        elif all(isinstance(one, str) or one.get("tag") in tags for one in text):
            new = joined(_as_typed(one) if isinstance(one, str) else tags[one["tag"]] for one in text)
        else:
            raise InputError("that tag does not belong to this sentence")
        new = _with_named_atoms(new, old, tags.values())
        if isinstance(text, str) and any(tag.words and tag not in new for _, tag in placed(old)):
            raise InputError("that would change code or a placeholder, which must stay as it is")
        self.decisions = self._bench.rewording({sentence: new})

    def set_state(self, sentence: int, state: State) -> None:
        if not self._bench.bitext[self._known(sentence)].target.text:
            raise InputError("this sentence has no translation yet")
        self.decisions = self.decisions.with_values(states={sentence: state})

    def set_note(self, sentence: int, text: str) -> None:
        self.decisions = self.decisions.with_values(
            notes={self._known(sentence): _as_typed(text).strip() or None}
        )

    def data(self) -> bytes:
        return self._bench.written()

    def glossary(self) -> bytes:
        """The chosen renderings."""
        return glossary_bytes(
            [GlossaryEntry(term, (form,)) for term, form in self.decisions.renderings.items()]
        )

    def memory(self) -> bytes:
        """The confirmed sentences, as TMX."""
        from docweft.formats.tmx import memory_tmx

        pairs = (pair for at, pair in enumerate(self._bench.bitext) if self._bench.state(at) == "confirmed")
        texts = [(one.source.text, one.target.text) for one in pairs if one.source.text and one.target.text]
        return memory_tmx(texts, self.languages)

    def _known(self, sentence: int) -> int:
        if not 0 <= sentence < len(self.given):
            raise InputError(f"there is no sentence {sentence}")
        return sentence

    def _fault(self, finding: str) -> Fault:
        self._refresh()
        at = re.match(r"\d{1,9}(?=-)", finding)
        fault = dict(self._named(int(at[0]))).get(finding) if at else None
        if not fault or finding in self.decisions.dismissed:
            raise ConflictError("that finding is no longer open")
        return fault


def _with_named_atoms(new: Wording, old: Wording, tags: Collection[Tag]) -> Wording:
    """Typing a missing atom's name puts the atom there, and not letters that only look like it."""
    for tag in tags:
        if not tag.words or any(isinstance(one, Tag) and one.words == tag.words for one in new):
            continue
        name = re.compile(rf"(?<!\w){re.escape(tag.words)}(?!\w)")
        before, after = (
            [
                (at, one)
                for at, words in enumerate(side)
                if isinstance(words, str)
                for one in name.finditer(words)
            ]
            for side in (old, new)
        )
        if len(after) > len(before):
            at, one = after[0]
            new = joined([*new[:at], one.string[: one.start()], tag, one.string[one.end() :], *new[at + 1 :]])
    return new


def _term_as_typed(term: str, rendering: str) -> tuple[str, str]:
    term, rendering = _as_typed(term).strip(), _as_typed(rendering).strip()
    if not term or not rendering:
        raise InputError("give a term and its rendering")
    return term, rendering


def _as_typed(text: str) -> str:
    """As a segment holds text: composed, and on one line."""
    line = unicodedata.normalize("NFC", re.sub(r"[\t-\r\x1c-\x1e\x85\u2028\u2029\ufffe\uffff]+", " ", text))
    return "".join(character for character in line if unicodedata.category(character) not in ("Cc", "Cs"))
