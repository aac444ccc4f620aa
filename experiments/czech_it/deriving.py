"""Reads the class of an *it* off a Czech translation, by way of its verb (Novák et al., section 5.1).

A subject that Czech drops and one that it never had both align to nothing, but their verb's parse tells them
apart. What fits no class, such as a repeated noun, gets None; the paper labels those by hand.
"""

from spacy.tokens import Token

from docweft.language.coreference.constructions import predicate_of
from docweft.language.inflection.lexicon import word_set
from docweft.language.pairs import Pair

_TO = frozenset({"to", "toho", "tomu", "tom", "tím", "toto", "tohle"})
_PERSONAL = word_set("on ona ono ho jej jeho mu jemu ji jí ni ní něj něho němu něm ním jím")
_IMPERSONAL = word_set("lze nelze třeba nutno možno zdá nezdá zdálo prší pršelo sněží stačí záleží nezáleží")
_IMPERSONAL_WITH_O = word_set("jde nejde šlo nešlo půjde nepůjde jedná nejedná jednalo")


def czech_class(pair: Pair, pronoun: Token) -> str | None:
    if any(word.lower_ in _TO for word in pair.targets_of(pronoun)) and not _has_other_demonstrative(pronoun):
        return "To"
    clause = _czech_clause(pair, pronoun)
    if not clause:
        return None
    children = [child for head in clause for child in head.children]
    if pronoun.dep_.startswith("nsubj"):
        return _of_subject(clause, children)
    objects = [word for word in children if word.dep_.startswith(("obj", "iobj", "obl", "nmod"))]
    if any(word.lower_ in _PERSONAL for word in objects):
        return "PersPron"
    if any(word.lower_ in _TO for word in objects):
        return "To"
    is_hidden = any(word.lower_ in _TO | _PERSONAL for word in children) or pair.targets_of(pronoun)
    has_clause = any(word.dep_ in ("ccomp", "xcomp") for word in pronoun.head.rights)
    return "Null" if has_clause and not is_hidden else None


def _has_other_demonstrative(pronoun: Token) -> bool:
    return any(word.lower_ in ("this", "that") and word.pos_ == "PRON" for word in pronoun.head.children)


def _czech_clause(pair: Pair, pronoun: Token) -> list[Token]:
    """The predicate that translates the governing verb, with the modal verb that it hangs on."""
    verb = pronoun.head.head if pronoun.dep_ == "pobj" else pronoun.head
    predicate = predicate_of(pronoun) if verb.lemma_ == "be" else None
    words = [
        verb,
        *([predicate] if predicate else []),
        *(word for word in verb.lefts if word.dep_.startswith("aux")),
    ]
    for token in (target for word in words for target in pair.targets_of(word)):
        head = token.head if token.dep_.startswith(("aux", "cop")) else token
        if head.pos_ in ("VERB", "AUX") or any(
            child.dep_.startswith(("cop", "aux")) for child in head.children
        ):
            return [head, head.head] if head.dep_ == "xcomp" else [head]
    return []


def _of_subject(clause: list[Token], children: list[Token]) -> str | None:
    # The parser often takes the subject *to* for an object, or the like.
    if any(
        word.lower_ == "to" and not any(child.dep_ == "case" for child in word.children) for word in children
    ):
        return "To"
    # *Je možné*, *bylo dobře*: a neuter or an adverb after *be*, and then a clause or an infinitive.
    after = clause[0].doc[clause[0].i + 1 : clause[0].i + 4]
    is_judgement = clause[0].pos_ == "ADJ" and clause[0].lower_.endswith("é")
    if (
        is_judgement
        and after
        and (after[0].text == "," or any("VerbForm=Inf" in word.morph for word in after))
    ):
        return "Null"
    if subject := next((word for word in children if word.dep_.startswith("nsubj")), None):
        return "To" if subject.lower_ in _TO else "PersPron" if subject.lower_ in _PERSONAL else None
    group = [*clause, *(word for word in children if word.dep_.startswith(("aux", "cop")))]
    forms = {word.lower_ for word in (*group, *children)}
    has_o = any(one.lower_ == "o" for word in children for one in word.children)
    if (
        forms & _IMPERSONAL
        or (has_o and forms & _IMPERSONAL_WITH_O)
        or any(word.dep_.startswith("csubj") for word in children)
    ):
        return "Null"
    marks = {mark for word in group for mark in word.morph}
    if marks & {"Person=1", "Person=2", "Number=Plur"} or not any(
        word.tag_.startswith("V") or word.pos_ in ("VERB", "AUX") for word in group
    ):
        return None
    is_neuter = any(
        word.lower_.endswith(("lo", "no", "to")) or (word.pos_ == "ADJ" and word.lower_.endswith("é"))
        for word in group
    )
    is_neuter |= any(word.pos_ == "ADV" for word in clause) or (clause[0].pos_ == "AUX" and len(group) == 1)
    if is_neuter:
        return "Null" if any(word.dep_ in ("ccomp", "xcomp", "advcl") for word in children) else None
    return "PersPron"
