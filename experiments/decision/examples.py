"""Gathers the examples that the decision model is fitted on, with every witness's evidence.

    python -m experiments.decision.examples FOLDER [untouched|planted|machine|held-out]... [--only TEXT]

A candidate in untouched human text is taken to be wrong; one that undoes a planted fault is right; one in an
engine's output is right if it moves towards the reference. `verdicts.tsv` overrules these.
The shipped model says which candidates are hopeless, and so spares the judge. FOLDER keeps its answers too.
"""

import argparse
import hashlib
import pickle
import random
import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from sacrebleu import sentence_chrf

from benchmarks import corpora, planting
from docweft.discourse.brief import Brief
from docweft.discourse.registry import phenomena
from docweft.discourse.terms.survey import survey
from docweft.document import Document, Segment, Text
from docweft.edits import edits_between
from docweft.engines.loading import load_engine
from docweft.engines.protocol import Request
from docweft.formats.glossary import GlossaryEntry
from docweft.language.annotation import Annotator
from docweft.pipeline.drafting import Drafter
from docweft.pipeline.jobs.parts import divided
from docweft.pipeline.proposing import Work, proposed
from docweft.pipeline.retrying import Retry
from docweft.pipeline.segments.preparing import prepare
from docweft.pipeline.weighing.chances import FOR_A_NOTE, judged_as
from docweft.pipeline.weighing.evidence import Trial
from docweft.pipeline.weighing.faults import fault_of
from docweft.pipeline.weighing.weigher import Weigher
from experiments.decision import texts

_LEAST = 0.2
_RULES = {
    "determiner": ("agreement", partial(planting.modifiers, "det"), 170),
    "adjective": ("agreement", partial(planting.modifiers, "amod"), 170),
    "phrase": ("agreement", planting.phrases, 170),
    "pronoun": ("pronoun", planting.pronouns, 150),
    "address": ("formality", planting.addresses, 60),
    "asked": ("formality", planting.addresses, 50),
    "person": ("gender", planting.people, 80),
    "subject": ("gender", planting.subjects, 150),
    "synonym": ("term", planting.synonyms, 160),
    "glossary": ("term", planting.synonyms, 40),
    "merger": ("term", planting.mergers, 15),
    "connective": ("connective", planting.connectives, 60),
    "tense": ("tense", planting.tenses, 40),
    "omission": ("omission", planting.omissions, 200),
    "addition": ("omission", planting.additions, 60),
}
"""Each planted fault's phenomenon, its planter, and how many are planted in a text of news."""


class Example(NamedTuple):
    text: str
    origin: str
    """`untouched`, `machine`, or the kind of fault that was planted."""
    rule: str
    signs: dict
    is_right: bool | None
    """None where the reference does not tell."""
    share: float
    """For a planted fault, how many places it stands for."""
    place: tuple
    """The same for rivals."""
    source: str
    before: str
    after: str
    message: str
    context: str

    @property
    def id(self):
        facts = (
            self.rule,
            self.source,
            self.before,
            self.after if self.after != self.before else self.message,
        )
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:8]


class Kept(dict):
    """Witnesses forget what they know once it is much. Here they must not."""

    def clear(self):
        pass


class Gatherer:
    def __init__(self, text, folder):
        self.text, self.brief = text, Brief(text.languages)
        self.annotator, self.examples = Annotator(text.languages), []
        self.engine = (
            load_engine("google-t5/t5-small", text.languages, "cpu") if text.system == "t5-small" else None
        )
        self.weigher = Weigher(text.language, _LEAST, self.engine, is_draft=bool(text.system))
        self._file, witnesses = folder / f"{text}.answers", self.weigher.witnesses
        self._kept = pickle.loads(self._file.read_bytes()) if self._file.exists() else [{}, {}, {}, {}]
        self._kept = witnesses.scores, witnesses.matches, witnesses.opinions, self.replies = list(
            map(Kept, self._kept)
        )

    def save(self, path):
        self._file.write_bytes(pickle.dumps(list(map(dict, self._kept))))
        path.write_bytes(pickle.dumps(list(map(tuple, self.examples))))
        print(
            path.name,
            dict(Counter((one.rule, one.is_right) for one in self.examples).most_common()),
            flush=True,
        )

    def candidates(self, bitext, name=None, brief=None):
        work = Work(bitext, [one for one in phenomena(brief or self.brief) if name in (None, one.name)])
        turns = [(work, one) for one in work.phenomena]
        found = proposed(
            turns, self.engine, self.annotator, is_draft=bool(self.text.system) or name == "term"
        )
        return [one for some in found for one in some]

    def add(self, origin, bitext, candidates, label, share=1.0):
        [slots] = self.weigher.weigh([(bitext, candidates)], one_direction=False)
        for slot in slots:
            place = (str(self.text), origin, len(self.examples))
            for verdict in slot:
                one, trial = verdict.candidate, Trial.of(bitext, verdict.candidate)
                context = " ".join(
                    pair.target.text for pair in bitext[max(one.sentence - 2, 0) : one.sentence]
                )
                shown = bitext[one.sentence].source.text, trial.before, trial.after, one.message, context
                example = (
                    str(self.text),
                    origin,
                    judged_as(one),
                    verdict.signs,
                    label(trial),
                    share,
                    place,
                    *shown,
                )
                self.examples.append(Example(*example))
        return slots

    def untouched(self):
        for bitext in texts.human_bitexts(self.text):
            self.add("untouched", bitext, self.candidates(bitext), lambda trial: False)

    def planted(self):
        bitexts = texts.human_bitexts(self.text)
        words = sum(len(pair.target) for bitext in bitexts for pair in bitext)
        for kind, (name, planter, count) in _RULES.items():
            if (kind == "subject") != (self.text.language == "en") or (kind, self.text.language) == (
                "tense",
                "de",
            ):
                continue
            if self.text.name == "exchanges" and kind not in ("pronoun", "person"):
                continue
            generator = random.Random(f"{self.text} {kind}")
            if planter is planting.synonyms:
                planter = partial(planter, self._renderings(bitexts))
            plants = [list(planter(bitext, self.brief, generator)) for bitext in bitexts]
            rate = min(count * min(words / 60_000 + 0.3, 1) / max(sum(map(len, plants)), 1), 0.5)
            rate = 1 if self.text.name == "exchanges" else rate
            for bitext, own in zip(bitexts, plants, strict=True):
                drawn = [one for one in own if generator.random() < rate]
                # A document's other addresses and terms are the evidence, so most must stay as they are.
                for start in range(
                    0, len(drawn), step := 1 + len(own) // 8 if kind in ("address", "merger") else 99
                ):
                    self._undo(kind, name, bitext, drawn[start : start + step], 1 / rate)

    def _renderings(self, bitexts):
        others = defaultdict(list)
        for term in (term for bitext in bitexts for term in survey(bitext, self.text.languages, least=1)):
            others[term.key] += [one.summary() for one in term.renderings if one.form and one.is_known]
        return others

    def _undo(self, kind, name, bitext, drawn, share):
        broken, plants = planting.planted(bitext, drawn, self.annotator)
        if not plants:
            return
        about, brief = [one.about for one in plants.values()], self.brief
        if kind == "glossary":
            brief = replace(brief, glossary=tuple(GlossaryEntry(term, (form,)) for term, form in set(about)))
        elif kind == "asked":
            brief = replace(brief, formality=about[0])
            plants = {at: one for at, one in plants.items() if one.about == about[0]}

        def is_about_a_plant(one):
            if kind == "merger":
                return one.rule == "term-apart" or (
                    one.rule == "merged-terms"
                    and any(all(f"“{term}”" in one.message for term in both) for both in about)
                )
            if kind == "synonym" and one.shift and one.sentence not in plants:
                return any(one.message.startswith(f"“{term}”") for term, _ in about)
            if one.sentence not in plants or (kind == "glossary") != bool(one.required):
                return False
            if name == "omission":
                return one.rule == {"omission": "dropped-words", "addition": "added-words"}[kind]
            gaps = edits_between(broken[one.sentence].target.text, bitext[one.sentence].target.text)
            spans = (
                one.span,
                one.anchor if name == "agreement" else one.span,
                *(change.edit.span for change in one.changes),
            )
            return one.rule not in ("merged-terms", "term-apart") and any(
                gap.span.overlaps(span) for gap in gaps for span in spans
            )

        def label(trial):
            original = bitext[trial.candidate.sentence].target.text
            if not trial.candidate.changes:
                return trial.candidate.sentence in plants or kind == "merger"
            return _plain(trial.after) == _plain(original) or (
                kind in ("connective", "tense") and trial.candidate.sentence in plants
            )

        slots = self.add(
            kind, broken, list(filter(is_about_a_plant, self.candidates(broken, name, brief))), label, share
        )
        self.examples += [Example(str(self.text), kind, "planted", {}, None, share, (), *[""] * 5)] * len(
            plants
        )
        if kind in ("pronoun", "adjective", "omission") and len(self.examples) % 4 == 0:
            self._reword(
                "restored", broken, slots[:1], lambda at: [bitext[at].target.text], lambda trial: True
            )

    def _reword(self, origin, bitext, slots, wordings, label):
        """What a good engine would answer when it is told of a fault, and what a poor one does."""
        for slot in slots:
            retry = Retry(bitext, slot[0].candidate.sentence, faults=[fault_of(slot[0], slot)])
            others = [one for one in wordings(retry.sentence) if one and one != retry.pair.target.text]
            pairs = self.annotator.retargeted([retry.pair] * len(others), others) if others else []
            self.add(origin, bitext, list(map(retry.candidate, pairs)), label)

    def machine(self):
        documents = texts.documents(self.text)
        lines = [line for document in documents for line in document]
        sources = [source for source, *_ in lines]
        if self.engine and (new := [one for one in sources if ("draft", one) not in self.replies]):
            replies = self.engine.translate(list(map(Request, new)))
            self.replies |= {("draft", one): best.text for one, [best, *_] in zip(new, replies, strict=True)}
        drafts = [self.replies["draft", line[0]] if self.engine else line[2] for line in lines]
        for document, bitext in zip(
            documents, divided(self.annotator.pairs(sources, drafts), documents), strict=True
        ):
            references = [line[1] for line in document]
            # One reference cannot tell which form of address or which person was meant.
            candidates = [
                one for one in self.candidates(bitext) if one.rule not in ("mixed-address", "person-gender")
            ]
            slots = self.add("machine", bitext, candidates, partial(_is_towards, references))
            if self.engine:
                lacking = [
                    slot
                    for slot in slots
                    if slot[0].candidate.rule == "dropped-words" and slot[0].chance > FOR_A_NOTE / 3
                ]
                self._reword(
                    "machine",
                    bitext,
                    lacking,
                    partial(self._in_pieces, bitext),
                    partial(_gains_chrf, references),
                )

    def _in_pieces(self, bitext, sentence):
        source = bitext[sentence].source.text
        if source not in self.replies:
            sources = prepare(Document("", [Segment(Text(source))]), "en", self.engine.can_copy)
            drafts = Drafter(self.engine, self.text.languages).in_pieces(sources[:1])
            self.replies[source] = [
                one.text for one in drafts if sources[0].text == source and not any(one.flaws)
            ]
        return self.replies[source]


def _plain(text):
    return " ".join(text.replace("’", "'").split())


def _grams(text):
    """Stems, for the choice of words, and pairs of words, for their endings."""
    words = re.findall(r"\w+", text.lower())
    return Counter([*(word[:5] for word in words if len(word) > 3), *pairwise(words)])


def _is_towards(references, trial):
    reference = _grams(references[trial.candidate.sentence])
    before, after = ((_grams(text) & reference).total() for text in (trial.before, trial.after))
    return None if before == after else after > before


def _gains_chrf(references, trial):
    before, after = (sentence_chrf(text, [references[trial.candidate.sentence]]).score for text in trial[2:])
    return None if abs(after - before) < 1 else after > before


def load(folder, *origins):
    files = sorted(file for origin in origins for file in Path(folder).glob(f"*.{origin}"))
    return [Example(*one) for file in files for one in pickle.loads(file.read_bytes())]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("origins", nargs="*", default=["untouched", "planted", "machine", "held-out"])
    parser.add_argument("--only", default="", help="a pattern for the names of the texts")
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)
    corpora.keep_annotations()
    for origin in options.origins:
        for text in {"machine": texts.MACHINE, "held-out": texts.HELD_OUT}.get(origin, texts.HUMAN):
            if re.search(options.only, str(text)):
                gatherer = Gatherer(text, options.folder)
                getattr(gatherer, "untouched" if origin == "held-out" else origin)()
                gatherer.save(options.folder / f"{text}.{origin}")


if __name__ == "__main__":
    main()
