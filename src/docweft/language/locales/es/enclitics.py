"""Spanish pronouns that are written onto their verb: *fírmelo*, *dártela*."""

import re
from collections.abc import Sequence

from docweft.language.inflection.romance.vocabulary import Vocabulary

_CLITIC = re.compile(r"(?:me|te|se|nos|os|l[aeo]s?)$")
_NUCLEUS = re.compile(r"(?:(?<=[qg])u(?=[eiéí]))?(?:[iuü]?[aeoáéó][iu]?|[iu]?[iuíú])")
_PLAIN, _ACCENTED = str.maketrans("áéíóú", "aeiou"), str.maketrans("aeiou", "áéíóú")


def split_clitics(word: str, vocabulary: Vocabulary) -> tuple[str, list[str]]:
    """An imperative, infinitive or gerund with its pronouns; any other word with none."""
    stem, clitics = word, list[str]()
    while len(clitics) < 2 and (found := _CLITIC.search(stem)):
        stem, clitics = stem[: found.start()], [found[0], *clitics]
        for verb in (stem, stem.translate(_PLAIN), stem[:-1] + stem[-1:].translate(_ACCENTED)):
            takes_clitics = any(slot[0] in "YWG" for _, slot in vocabulary.entry(verb).verbs)
            if takes_clitics and with_clitics(verb, clitics) == word:
                return verb, clitics
    return word, []


def with_clitics(verb: str, clitics: Sequence[str]) -> str:
    """The stress stays where it was, so an accent may come or go."""
    stress = _stress(verb)
    if not clitics or stress is None:
        return verb + "".join(clitics)
    word = verb.translate(_PLAIN) + "".join(clitics)
    return (
        word
        if _stress(word) == stress
        else word[:stress] + word[stress].translate(_ACCENTED) + word[stress + 1 :]
    )


def _stress(word: str) -> int | None:
    if accent := re.search("[áéíóú]", word):
        return accent.start()
    nuclei = list(_NUCLEUS.finditer(word))
    if not nuclei:
        return None
    nucleus = nuclei[-2 if len(nuclei) > 1 and word[-1] in "aeiouns" else -1]
    strong = re.search("[aeo]", nucleus[0])
    return nucleus.start() + strong.start() if strong else nucleus.end() - 1
