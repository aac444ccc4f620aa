"""The sentences that the tense classifiers learn from. Only those likely to hold a past tense are tagged."""

import re
from typing import NamedTuple

from benchmarks.corpora import spread
from docweft.discourse.tense.classifier import NARRATIVE, NON_NARRATIVE
from docweft.discourse.tense.english import VerbPhrase, simple_pasts
from docweft.discourse.tense.features import instance
from docweft.discourse.tense.target import target_verb
from docweft.language.inflection.tenses import TargetVerb
from docweft.language.maxent import Instance
from docweft.language.tagging import tag
from experiments.parallel_text import annotated, lines

IRREGULAR = (
    "was|were|did|had|said|made|took|came|went|gave|saw|knew|thought|found|told|became|began|felt|left|held|"
    "brought|kept|meant|spoke|stood|wrote|got|led|lost|met|paid|ran|sat|sent|fell|rose|won|heard|lay|chose"
)
_PAST = re.compile(
    rf"\b(?:was|were|did)(?:n't)?\b|(?:^|\b(?:I|we|you|he|she|it|they|who|which|that|We|You|He|She|It|They|"
    rf"[A-Z]\w+)) (?:\w+ly |also |just |never )?(?:{IRREGULAR}|\w+[^e\W]ed)\b"
)
_LONGEST = 36
SIZES = {
    "fr": {
        "train-en-fr/europarl-2009-2010": 12000,
        "train-en-fr/tatoeba": 3000,
        "wmt-newstest/newstest2008": 3000,
        "wmt-newstest/newstest2009": 3000,
    },
    "es": {
        "train-en-es/tatoeba-anki": 4000,
        "wmt-newstest/newstest2008": 3000,
        "wmt-newstest/newstest2009": 3000,
    },
}


class Example(NamedTuple):
    phrase: VerbPhrase
    instance: Instance
    verb: TargetVerb


def likely_past(line):
    return bool(_PAST.search(line.source))


def training_lines(language):
    chosen = []
    for stem, size in SIZES[language].items():
        longest = 60 if "newstest" in stem else _LONGEST
        fit = [
            one for one in lines(stem, language) if likely_past(one) and len(one.source.split()) <= longest
        ]
        chosen += spread(fit, size)
    return chosen


def examples(chosen, language, phrases_of=simple_pasts):
    """Each verb phrase whose translation has a tense, as the classifier's instance and that verb."""
    for line, pair in annotated(chosen, language):
        for phrase in phrases_of(0, pair.source):
            if verb := target_verb(pair, phrase, language):
                yield Example(phrase, instance(phrase, pair.source_vectors, line.previous, language), verb)


def narrativity_examples(chosen, language):
    """The stand-in label is narrative for a perfective past, and non-narrative for an imperfect."""
    return [
        (one, NARRATIVE if one.verb.is_perfective else NON_NARRATIVE)
        for one in examples(chosen, language)
        if one.verb.is_perfective is not None
    ]


def with_a_simple_past(lines):
    """By the tagger, for test sets: `likely_past` misses some."""
    docs = tag([line.source for line in lines], "en")
    return [line for line, doc in zip(lines, docs, strict=True) if any(simple_pasts(0, doc))]
