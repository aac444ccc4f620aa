"""How French words join: *l'ami*, *du contrat*, *cet hôtel*, *mon amie*, *un nouvel accord*."""

import re

from spacy.tokens import Doc

from docweft.language.inflection.rewriting import Rewrite, cased_like, plain

_ASPIRATED = re.compile(
    r"""h(?:ach|ack|ai[ene]|haï|aï|all(?!u)|alo(?!g)|alt(?!é)|am(?!e[çc])|an[cdgnt]|app|ar[aceginp]|ard
    |as[ac]|ât|au[bst]|av[r]|ayon|enn|ériss|ern|éron|éros|éraut|ers|être|eurt|ib[o]|ic$|id[e]|iér|ipp?[i-]
    |isse|it(?:s?$|-)|obb|oc[hk]|old|oll|om[ae](?!o)|ongr|ont|oo|oqu|or[ds]|ot|ou[bilrs]|ub|u[eé]|uit(?!r)|ur[l]
    |uss|utt|uée|igh|ighl|ezb|ead|ea[rv]|e[dl][gp])|onz|oui$|ouistiti|uhlan""",
    re.VERBOSE,
)
_ELIDED = {"le": "l'", "la": "l'", "de": "d'", "que": "qu'", "ne": "n'", "se": "s'", "je": "j'", "me": "m'"}
_ELIDED |= {"te": "t'", "jusque": "jusqu'", "lorsque": "lorsqu'", "puisque": "puisqu'"}
_BEFORE_VOWEL = {"ce": "cet", "ma": "mon", "ta": "ton", "sa": "son", "du": "de l'", "au": "à l'"}
_ADJECTIVES = {"beau": "bel", "nouveau": "nouvel", "vieux": "vieil"}
FULL_FORMS = {short: full for full, short in (_ELIDED | _ADJECTIVES).items() if short != "l'"} | {"cet": "ce"}
_CONTRACTED = {("de", "le"): "du", ("de", "les"): "des", ("à", "le"): "au", ("à", "les"): "aux"}
_CONTRACTED |= {
    (preposition, article + stem): _CONTRACTED[preposition, article] + stem
    for preposition in ("de", "à")
    for article, stem in (("le", "quel"), ("les", "quels"), ("les", "quelles"))
}


def may_elide(word: str) -> bool:
    return word[:1].lower() in "aàâäeéèêëiîïoôöuùûœæhy"


def elides(word: str) -> bool:
    """Whether the word before this one loses its vowel."""
    word = word.lower()
    if word[:1] == "y":
        return word in ("y", "yeux")
    return bool(word) and may_elide(word) and not _ASPIRATED.match(word)


def shortens(conjunction: str, following: str) -> bool:
    """*Parce qu'elle*, *même s'il*."""
    if conjunction.endswith(" si"):
        return following in ("il", "ils")
    return conjunction.endswith("que") and elides(following)


def may_precede_verb(word: str, verb: str) -> bool:
    """*Ce* goes with few forms, and *l'* does not tell whether it is *le* or *la*."""
    return plain(word) not in ("c'", "ce") and (plain(word) != "l'" or elides(verb))


def join(doc: Doc, words: Rewrite) -> None:
    changed = [index for index in sorted(words) if words[index]]
    for index in reversed(changed):
        following = index + 1
        while words.get(following) == "":
            following += 1
        is_after_verb = index > 0 and doc[index - 1].text_with_ws.endswith("-")
        if following < len(doc) and not is_after_verb:
            words[index] = _before(words[index], words.get(following, doc[following].text))
        _join_to_previous(doc, words, index)


def _join_to_previous(doc: Doc, words: Rewrite, index: int) -> None:
    if not index or words.get(index - 1) == "":
        return
    previous = plain(words.get(index - 1, doc[index - 1].text))
    full = cased_like(FULL_FORMS.get(previous.lower(), previous), previous)
    first, space, rest = words[index].partition(" ")
    is_article = doc[index].pos_ != "PRON" or "quel" in first
    if is_article and (contracted := _CONTRACTED.get((full.lower(), first.lower()))):
        if first.islower() or previous.isupper():
            words[index - 1], words[index] = cased_like(contracted, previous) + space + rest, ""
            _join_to_previous(doc, words, index - 1)
    elif (full.lower(), words[index].lower()) == ("de", "des"):
        words[index - 1], words[index] = full, ""
        _join_to_previous(doc, words, index - 1)
    elif index - 1 not in words and elides(words[index]) != elides(doc[index].text):
        if full.lower() in _ELIDED or (full.lower() in _ADJECTIVES and doc[index].pos_ == "NOUN"):
            words[index - 1] = _before(full, words[index])
        elif previous.lower() == "si" and words[index].lower() in ("il", "ils"):
            words[index - 1] = previous[0] + "'"
    elif doc[index].lower_ in ("il", "ils", "elle", "elles") and previous.lower() in ("si", "s'"):
        words[index - 1] = previous[0] + ("'" if words[index].lower().startswith("il") else "i")


def _before(text: str, following: str) -> str:
    """The text with its last word as it is spelled before `following`."""
    start, space, last = text.rpartition(" ")
    word = last.lower()
    if not elides(following):
        return text
    if word in _ADJECTIVES and not following.lower().endswith(("s", "x")) and len(following) > 2:
        return start + space + cased_like(_ADJECTIVES[word], last)
    short = _ELIDED.get(word) or _BEFORE_VOWEL.get(word)
    if short is None:
        return text
    return start + space + (short.upper() if last.isupper() else cased_like(short, last))
