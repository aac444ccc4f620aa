"""Senses that a translation gives away: "since" is a cause where the translator wrote "puisque".

GUM has a few dozen of each ambiguous connective. The parallel data has thousands.
"""

import re

from benchmarks import corpora
from docweft.discourse.connectives import english
from docweft.discourse.connectives.lexicon import lexicon
from docweft.discourse.connectives.senses import relation
from experiments import parallel_text

_CLAUSE_FOLLOWS = {
    "since": re.compile(r"\bsince (?!\d|then\b)", re.I),
    "while": re.compile(r"(?<!\ba )\bwhil(e|st)\b", re.I),
    "as": re.compile(r"(^|, )as |\bas (i|we|you|he|she|it|they|there|the|people|time|more)\b", re.I),
}
_OTHER_CONJUNCTIONS = {
    "fr": {
        "bien que",
        "quoique",
        "si",
        "tout en",
        "dans la mesure où",
        "à fur et à mesure que",
        "à moment où",
    },
    "de": {"denn", "zwar", "auch wenn", "wenn", "zumal", "wohingegen"},
    "es": {"pues", "tal como", "según", "conforme", "al tiempo que"},
}
_MOST_IN_A_SET = 1200
_NEAR = 0.2
_LONGEST = 40


def projected():
    """Lines of the training data, each with a connective and the senses that are left open for it."""
    found = {}
    for language in _OTHER_CONJUNCTIONS:
        news = ["wmt-newstest/newstest2008", "wmt-newstest/newstest2009"]
        # One of the Spanish sets is non-commercial, and captions have nothing but "while" for two actions.
        for stem in (
            one for one in parallel_text.training_sets(language) + news if not re.search("wiki|multi30k", one)
        ):
            lines = [one for one in parallel_text.lines(stem, language) if one.source.count(" ") < _LONGEST]
            for form, pattern in _CLAUSE_FOLLOWS.items():
                told = [
                    (line, form, senses)
                    for line in lines
                    if pattern.search(line.source) and (senses := open_senses(line, language, form))
                ]
                for line, _, senses in corpora.spread(told, _MOST_IN_A_SET):
                    earlier = found.get((line.source, form), senses)
                    found[line.source, form] = [sense for sense in senses if sense in earlier]
    return [(text, form, senses) for (text, form), senses in found.items() if senses]


def open_senses(line, language, form):
    """None if the translation does not tell, or if another connective could account for what it says."""
    words = ["while" if word == "whilst" else word for word in lexicon("en").words(line.source)[0]]
    found = [(start / len(words), one) for start, _, one in english.phrases().find(words)]
    places = [place for place, one in found if one == form]
    if len(places) != 1:
        return None
    rivals = {
        relation(sense)
        for place, one in found
        if one != form and one in english.majority_relations() and abs(place - places[0]) < 2 * _NEAR
        for sense in english.possible_senses()[one]
    }
    target = lexicon(language)
    length = len(target.words(line.target)[0])
    near = [
        spot
        for spot in target.spots(line.target)
        if abs(spot.first / length - places[0]) < _NEAR
        and spot.phrase in {*target.exchangeable, *_OTHER_CONJUNCTIONS[language]}
    ]
    if len(near) != 1 or target.relations[near[0].phrase] & rivals:
        return None
    relations = target.relations[near[0].phrase]
    if near[0].phrase in target.only_first and near[0].first and form == "as":
        relations = relations - {"cause"}
    if near[0].phrase == "si":  # "if" has no place here, so it concedes
        relations = {"concession"}
    possible = english.possible_senses()[form]
    senses = [sense for sense in possible if relation(sense) in relations]
    return senses if 0 < len(senses) < len(possible) else None
