"""The texts that the decision model is fitted and checked on. No reporting set is among them."""

import random
import re
from collections import defaultdict
from functools import cache
from itertools import groupby
from typing import NamedTuple

from benchmarks import corpora
from docweft.api.checking import given_files, review_of
from docweft.document import LanguagePair, Segment
from docweft.document import Text as SegmentText
from docweft.language.annotation import Annotator
from docweft.language.sentences import split_sentences
from docweft.pipeline.jobs.parts import divided


class Text(NamedTuple):
    """`system` names an engine whose output it is; a human translation has none."""

    genre: str
    name: str
    language: str
    system: str = ""

    @property
    def languages(self):
        return LanguagePair("es", "en") if self.language == "en" else LanguagePair("en", self.language)

    def __str__(self):
        return ".".join(filter(None, self[1:]))


def _human(genre, name, languages="de es fr"):
    return [Text(genre, name, language) for language in languages.split()]


HUMAN = [
    *_human("news", "newstest2010"),
    *_human("software", "django"),
    *_human("talks", "ted", "de es en"),
    *_human("fiction", "subtitles", "fr"),
    *_human("fiction", "tatoeba"),
    *_human("fiction", "letters"),
    *_human("fiction", "exchanges"),
]
HELD_OUT = [*_human("news", "newstest2011"), *_human("software", "coreutils")]
"""For choosing the bars. The licence of coreutils lets nothing be trained on it."""
MACHINE = [
    *(Text("news", "newstest2008", language, "t5-small") for language in ("de", "fr")),
    *(Text("software", "django", language, "t5-small") for language in ("de", "fr")),
    *(Text("fiction", "tatoeba", language, "t5-small") for language in ("de", "fr")),
    Text("talks", "ted", "de", "t5-small"),
    Text("fiction", "subtitles", "fr", "t5-small"),
    Text("news", "discomt", "fr", "phrase-based"),
    *(Text("talks", "mqm", "de", system) for system in ("Nemo", "UEdin")),
]
_WORDS = {
    "ted": 20_000,
    "subtitles": 20_000,
    "tatoeba": 10_000,
    "newstest2008": 22_000,
    "letters": 5_000,
    "exchanges": 6_000,
    "discomt": 20_000,
}
_ADDRESSES = {
    "de": (r"\w (Sie|Ihnen|Ihre?)\b", r"(?i)\b(du|dir|dich|deine?)\b"),
    "es": (
        r"(?i)\busted\b|^por favor,? (?:[a-z]+ga|tome|espere|cierre|llame|deje)\b",
        r"(?i)\b(tú|te|tu|tus|eres|estás|tienes|puedes)\b",
    ),
    "fr": (r"(?i)\b(vous|votre|vos)\b", r"(?i)\b(tu|te|toi|ta|tes)\b"),
}
_TALK_LINES, _PASSAGE_LINES = 60, (3, 8)


def documents(text):
    """Lists of a source line, its human translation and, where the data has it, the system's."""
    read = {"ted": _talks, "subtitles": _subtitles, "tatoeba": _passages, "django": _messages}
    read |= {
        "letters": _letters,
        "exchanges": _exchanges,
        "discomt": _phrase_based,
        "mqm": lambda _: _rated(text.system),
    }
    found = read[text.name](text.language) if text.name in read else _news(text.name, text.language)
    chosen, words = [], _WORDS.get(text.name, 1e9) / (2 if text.system and text.genre != "news" else 1)
    for document in found:
        if words > 0:
            chosen.append(document)
            words -= sum(len(source.split()) for source, *_ in document)
    return chosen


def human_bitexts(text):
    corpora.keep_annotations()
    if text.genre == "software":
        review = review_of(_catalogue(text.name, text.language), None, {}, given_files())
        return [part.bitext for part in review.parts()]
    found = documents(text)
    sides = zip(*(line for document in found for line in document), strict=True)
    pairs = Annotator(text.languages).pairs(*sides)
    for pair in pairs if text.name == "subtitles" else ():
        pair.segment = Segment(SegmentText(pair.source.text), runs_on=True)  # as a cue, with no speaker
    return divided(pairs, found)


def _catalogue(name, language):
    return corpora.DATA / "software" / language / f"{name}.po"


def _messages(language):
    review = review_of(_catalogue("django", language), None, {}, given_files())
    segments = [one for document in review.files.files[0].target.documents for one in document.segments]
    lines = [(one.text.plain, one.translation.plain) for one in segments if one.translation]
    lines = [line for line in lines if all(line) and not re.search(r"[%{<]", line[0])]
    return [lines[start : start + 300] for start in range(0, len(lines), 300)]


def _news(name, language):
    lines = list(zip(corpora.lines(name, "en"), corpora.lines(name, language), strict=True))
    return [[lines[number] for number in numbers] for numbers in corpora.documents(name).values()]


def _talks(language):
    if language == "de":
        sides = (corpora.read(f"train-en-de/ted-docs.{side}.gz") for side in ("docids", "en", "de"))
        talks = groupby(zip(*sides, strict=True), lambda row: row[0])
        return [[row[1:] for row in rows][:_TALK_LINES] for _, rows in talks]
    sides = [map(_as_written(side), corpora.read(f"han-ted-esen/ted.{side}")) for side in ("en", "es")]
    lines = list(zip(*(sides if language == "es" else sides[::-1]), strict=True))
    return [lines[start : start + _TALK_LINES] for start in range(0, len(lines), 2 * _TALK_LINES)]


@cache
def _as_written(language):
    from sacremoses import MosesDetokenizer

    detokenizer = MosesDetokenizer(language)

    def written(line):
        line = re.sub(r"\bi\b", "I", detokenizer.detokenize(line.split()))
        return re.sub(r"\w", lambda letter: letter[0].upper(), line, count=1)

    return written


def _subtitles(language):
    """Scenes of a few lines, each ending in one with *it* or *they*."""
    sides = []
    for side in ("en", language):
        files = (
            corpora.read(f"contrastive-enfr/scat/highlighted.train.{part}.gz")
            for part in (f"context.{side}", side)
        )
        sides.append(
            [
                re.sub(r"</?p>| ?<hon>|<hoff> ?(?=[ .,?]|$)|<hoff>", "", " ".join(row))
                for row in zip(*files, strict=True)
            ]
        )
    for scene in zip(*sides, strict=True):
        source, target = (
            [" ".join(span.of(text).split()) for span in split_sentences(text, side)]
            for text, side in zip(scene, ("en", language), strict=True)
        )
        if len(source) == len(target) and all(
            0.5 < len(a) / len(b) < 2 for a, b in zip(source, target, strict=True)
        ):
            yield list(zip(source, target, strict=True))


def _phrase_based(language):
    """Without the documents that are in a reporting set."""
    reporting = {
        re.sub(r"\W", "", line)
        for name in ("newstest2011", "newstest2012")
        for line in corpora.lines(name, "en")
    }
    sides = [map(_as_written(side[-2:]), corpora.lines("discomt", side)) for side in ("en", "fr", "smt.fr")]
    lines = list(zip(*sides, strict=True))
    found = (
        [lines[number] for number in numbers if all(lines[number])]
        for numbers in corpora.documents("discomt").values()
    )
    return [
        one for one in found if sum(re.sub(r"\W", "", line[0]) in reporting for line in one) < len(one) / 4
    ]


def _rated(system):
    rows = {(row["system"], row["doc"], int(row["seg_id"])): row for row in corpora.mqm_ratings()}
    talks = defaultdict(list)
    for (name, talk, number), row in sorted(rows.items()):
        if name == system and (reference := rows.get(("ref", talk, number))):
            texts = row["source"], reference["target"], row["target"]
            talks[talk].append(tuple(re.sub("</?v>", "", text) for text in texts))
    return list(talks.values())


def everyday(language):
    name = f"train-en-{language}/tatoeba{'' if language == 'fr' else '-anki'}"
    return dict(zip(corpora.read(f"{name}.en.gz"), corpora.read(f"{name}.{language}.gz"), strict=True))


def _exchanges(language):
    """Everyday remarks of two or three sentences, in which a later one has a pronoun."""
    for line in everyday(language).items():
        if re.search(r"[.?!] .*\b(?:[Ii]t|[Tt]hey|them|[Ss]he|[Hh]e)\b", line[0]) and '"' not in line[0]:
            source, target = (re.split(r"(?<=[.?!]) (?=[^ ?!»])", text) for text in line)
            yield from [list(zip(source, target, strict=True))] if len(source) == len(target) else ()


def _letters(language):
    """Everyday sentences that address one person in one way, as in a letter."""
    generator, groups = random.Random(0), []
    for pattern in _ADDRESSES[language]:
        lines = [
            one
            for one in everyday(language).items()
            if re.search(r"\b[Yy]our?\b|^Please", one[0]) and re.search(pattern, one[1])
        ]
        groups.append([generator.sample(lines, generator.randint(*_PASSAGE_LINES)) for _ in range(100)])
    return [letter for both in zip(*groups, strict=True) for letter in both]


def _passages(language):
    """Everyday sentences about one thing, as in a leaflet, where a term is in every line."""
    about = defaultdict(list)
    for line in everyday(language).items():
        for noun in dict.fromkeys(
            re.findall(r"\b(?:[Tt]he|[Tt]his|[Mm]y) ([a-z]{3,})\b(?= is| was| of| in| to|[.?])", line[0])
        ):
            about[noun] += [line] * (not re.search(r"\b[Yy]our?\b|Tom", line[0]))
    generator = random.Random(0)
    passages = [
        generator.sample(some, min(len(some), generator.randint(*_PASSAGE_LINES))) for some in about.values()
    ]
    generator.shuffle(passages)
    return [passage for passage in passages if len(passage) >= _PASSAGE_LINES[0]]
