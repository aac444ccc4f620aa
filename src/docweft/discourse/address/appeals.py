"""Finds where an English sentence addresses someone, and whether it is one person or several."""

from spacy.tokens import Doc, Token

from docweft.discourse.turns import SECOND_PERSON, commands
from docweft.language.address import Appeal
from docweft.language.inflection.lexicon import word_set

_SEVERAL = frozenset(
    {"both", "all", "two", "three", "four", "guys", "folks", "people", "lot", "each", "kids"}
)
_SOME = word_set("all both each one two three some any many most none either neither those few rest several")
_CROWDS = frozenset(
    {"everyone", "everybody", "gentlemen", "ladies", "folks", "guys", "children", "kids", "all"}
)
_TITLES = word_set(
    "honour honor majesty highness excellency grace holiness eminence lordship ladyship worship"
)


def appeal_of(doc: Doc, start: int, *, to_several: bool) -> Appeal | None:
    """`to_several` says that those last spoken to were several."""
    pronouns = [token for token in doc[start:] if token.lower_ in SECOND_PERSON]
    verbs = commands(doc, start)
    if (not pronouns and not verbs) or any(map(_opens_a_title, pronouns)):
        return None
    return Appeal(pronouns, verbs, to_several or any(map(_is_plural, pronouns)) or calls_several(doc))


def _opens_a_title(pronoun: Token) -> bool:
    """*Your Honour* has one form, and so has what is said to its bearer."""
    title = pronoun.doc[pronoun.i + 1 : pronoun.i + 2].text
    return pronoun.lower_ == "your" and title.istitle() and title.lower() in _TITLES


def calls_several(doc: Doc) -> bool:
    """*Children, ...*, *Dear colleagues*, *Anna and Paul, ...*."""
    for token in doc:
        before, after = doc[max(token.i - 3, 0) : token.i], doc[token.i + 1 : token.i + 2].text
        opening = [word.lower_ for word in before]
        is_greeted = "dear" in opening or opening[-1:] in (["hi"], ["hello"], ["hey"])
        is_set_off = not opening or (opening[-1] == "," and token.i >= len(doc) - 2)
        is_pair = token.i == 2 and opening[-1] == "and" and token.text[0].isupper()
        is_several = token.lower_ in _CROWDS or (token.tag_ in ("NNS", "NNPS") and token.lower_ != "thanks")
        if after in ("", ",", "!", ".", ":", "?") and (
            is_pair or (is_several and (is_greeted or is_set_off))
        ):
            return is_greeted or is_pair or token.lower_ in _CROWDS or after == ","
    return False


def _is_plural(pronoun: Token) -> bool:
    if pronoun.lower_ != "you":
        return pronoun.lower_ == "yourselves"
    doc, index = pronoun.doc, pronoun.i
    following = [word.lower_ for word in doc[index + 1 : index + 3]]
    if following[1:] and doc[index + 1].pos_ == "AUX":
        following = following[1:]
    is_counted = bool(following) and following[0] in _SEVERAL
    if is_counted and pronoun.dep_ == "dative":
        is_counted = following[0] in ("both", "guys")  # I send you two books.
    is_part = index > 1 and doc[index - 1].lower_ == "of" and doc[index - 2].lower_ in _SOME
    predicates = (word for word in pronoun.head.rights if word.dep_ == "attr" and pronoun.dep_ == "nsubj")
    is_joined = pronoun.dep_.startswith("nsubj") and any(word.dep_ == "conj" for word in pronoun.rights)
    return is_counted or is_part or is_joined or any(word.tag_ == "NNS" for word in predicates)
