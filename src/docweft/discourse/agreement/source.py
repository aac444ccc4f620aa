"""What the source says about a noun phrase of the translation, through the word alignment."""

from spacy.tokens import Token

from docweft.discourse.agreement.links import Link
from docweft.discourse.agreement.owners import owners_of
from docweft.language.inflection.cells import ANY, PLURAL, SINGULAR, Cells
from docweft.language.pairs import Pair

_NUMBERS = {"Sing": SINGULAR, "Plur": PLURAL}


def has_source(pair: Pair) -> bool:
    return bool(pair.links) and pair.source.text != pair.target.text


def source_noun(pair: Pair, index: int) -> Token | None:
    """The noun that a target token translates. A copy of the token says nothing about it."""
    token = pair.target[index]
    nouns = [word for word in pair.sources_of(token) if word.pos_ in ("NOUN", "PROPN")]
    return nouns[-1] if nouns and not is_copied(pair, index) else None


def source_number(pair: Pair, index: int) -> Cells:
    noun = source_noun(pair, index)
    # The first noun of "car prices" is singular whatever it means.
    if noun is None or noun.dep_ == "compound" or noun.pos_ == "PROPN":
        return ANY
    return _NUMBERS.get(noun.morph.to_dict().get("Number", ""), ANY)


def is_copied(pair: Pair, index: int) -> bool:
    """Whether the token and a neighbour stand in the source too, as in a title or an untranslated line."""
    target = pair.target
    around = (target[start : start + 2].text for start in (index - 1, index) if 0 <= start < len(target) - 1)
    return any(words in pair.source.text for words in around)


def source_signs(pair: Pair, link: Link) -> dict[str, float]:
    """Whether the source lets the word belong to this noun, so that it must agree with it."""
    if not has_source(pair):
        return {}
    word, noun = pair.target[link.word.index], pair.target[link.noun.head]
    words, own = pair.sources_of(word), pair.sources_of(noun)
    owners = [owner for one in words for owner in owners_of(one)]
    is_determiner, is_same = link.word.role == "determiner", any(owner in own for owner in owners)
    is_foreign = link.noun.name or not link.noun.firm or not noun.is_lower
    original = source_noun(pair, noun.i)
    return {
        "same_owner": is_same and not is_determiner,
        "no_other_owner": -(
            not is_same and not is_determiner and any(own or pair.targets_of(one) for one in owners)
        ),
        "source_noun": original is not None,
        "renders_adjective": any(one.pos_ == "ADJ" or one.tag_ == "VBN" for one in words)
        and not is_determiner,
        "renders_determiner": is_determiner and any(one.pos_ == "DET" or one.tag_ == "PRP$" for one in words),
        # "gafas aviador", "es sinónimo de": a noun keeps its own form.
        "renders_no_noun": -any(one.pos_ in ("NOUN", "PROPN") for one in words),
        # "las tiro" translates a verb and its object.
        "renders_no_pronoun": -(
            is_determiner and any(one.tag_ == "PRP" or one.pos_ == "AUX" for one in words)
        ),
        "noun_renders_no_verb": -any(one.pos_ == "VERB" and one.tag_ not in ("VBG", "VBN") for one in own),
        "translated": -(pair.target[min(word.i, noun.i) : max(word.i, noun.i) + 1].text in pair.source.text),
        # A name or a foreign word has whatever gender and number its writer gives it.
        "not_borrowed": -(
            is_foreign and any(one.lower_ == noun.lower_.rpartition("-")[2] for one in pair.source)
        ),
        "not_copied": -any(
            one.lower_ in (word.lower_, noun.lower_, noun.lower_ + "s") for one in pair.source
        ),
        # "Tant la Commission que le Conseil étaient prêts."
        "not_listed": -bool(
            not is_determiner and not link.word.cells & SINGULAR and original and original.conjuncts
        ),
    }
