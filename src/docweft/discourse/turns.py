"""Who speaks each sentence of an English source, and to whom."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from spacy.tokens import Doc, Token

from docweft.discourse.phenomenon import Bitext
from docweft.formats.cast import Member
from docweft.language.coreference.lexicon import first_name_gender, stated_gender, title_gender

FIRST_PERSON = frozenset({"i", "me", "my", "mine", "myself"})
SECOND_PERSON = frozenset({"you", "your", "yours", "yourself", "yourselves"})
SPEAKING = frozenset({"say", "ask", "add", "reply", "answer", "tell", "explain", "whisper", "shout", "write"})

_LABEL = re.compile(r"(?:[-–] ?)?\[?((?:[^\W\d_][\w.'’-]* ?){1,3}?)\]? ?: (?=\S)")
_GREETINGS = frozenset({"dear", "hi", "hello", "hey", "bye", "goodbye", "thanks", "welcome"})
_PROFESSIONAL_TITLES = frozenset({"dr", "doctor", "prof", "professor", "captain", "officer"})
_NO_COMMANDS = frozenset({"thank", "bless", "damn"})
_LONGEST_QUOTATION = 12
"""In sentences. Past it, a closing mark was probably left out."""


@dataclass(frozen=True, slots=True)
class Turn:
    speaker: str | None
    addressee: str | None
    """Whoever the speaker last called by name, or else the one other speaker."""
    vocative: tuple[Token, ...]
    """The words that name the addressee in this very sentence."""
    quotations: tuple[int, ...]
    """For each token, the number of the quotation that it is in, or 0. Each may be someone else's words."""
    start: int
    """The first token after the speaker's label."""
    is_anyone: bool
    """A line of dialogue whose speaker is not told."""
    is_addressee_near: bool
    """Whether the addressee was named in this sentence, which may have begun on an earlier line."""


def member_named(cast: Sequence[Member], name: str | None) -> Member | None:
    """By a whole name, else by a word of it that only one member has."""
    words = set(re.findall(r"\w+", (name or "").casefold()))
    exact = [one for one in cast if any(alias.casefold() == (name or "").casefold() for alias in one.names)]
    partial = [
        one
        for one in cast
        for theirs in [set(re.findall(r"\w+", " ".join(one.names).casefold()))]
        if words and (words <= theirs or any(set(alias.casefold().split()) <= words for alias in one.names))
    ]
    return exact[0] if exact else partial[0] if len(partial) == 1 else None


def find_turns(bitext: Bitext, cast: Sequence[Member] = ()) -> list[Turn]:
    names = {word.casefold() for member in cast for name in member.names for word in name.split()} - {
        "i",
        "you",
    }
    labels = [_label(pair.source, names) for pair in bitext]
    if sum(map(bool, labels)) < 2:
        labels = [label if label and _is_name(label[0].split()[0], names) else None for label in labels]
    speakers, speaker = [], None
    for pair, label in zip(bitext, labels, strict=True):
        speaker = label[0] if label else speaker
        speakers.append((pair.segment and pair.segment.speaker) or speaker)
    everyone = set(speakers) - {None}
    names |= {word.casefold() for name in everyone for word in (name or "").split()}
    has_dashes = sum(pair.source.text[:1] in ("–", "—") for pair in bitext) > 1
    called: dict[str | None, str] = {}
    turns, is_near = [], False
    for pair, label, speaker, quotations in zip(bitext, labels, speakers, _quotations(bitext), strict=True):
        start = label[1] if label else 0
        vocative = _vocative(pair.source, start, names)
        if vocative and not quotations[vocative[0].i]:
            called[speaker] = " ".join(word.text for word in vocative)
        other = next(iter(everyone - {speaker})) if len(everyone) == 2 and speaker else None
        is_anyone = not speaker and (has_dashes or bool(pair.segment and pair.segment.runs_on))
        is_near |= bool(vocative)
        turns.append(
            Turn(speaker, other or called.get(speaker), vocative, quotations, start, is_anyone, is_near)
        )
        is_near &= not pair.source.text.endswith((".", "?", "!"))
    return turns


def reports_speech(doc: Doc) -> bool:
    """*She said, we cannot help you.* A manual's *the display says* and *we will ask you* are no reports."""
    return any(
        word.lemma_ in SPEAKING
        and (word.tag_ == "VBD" or doc[word.i + 1 : word.i + 2].text in (",", ":"))
        and any(child.dep_ == "nsubj" and child.lower_ != "you" for child in word.children)
        for word in doc
    )


def commands(doc: Doc, start: int = 0) -> list[Token]:
    """The verbs in the imperative."""
    found: list[Token] = []
    for token in doc[start:]:
        if token.tag_ not in ("VB", "VBP", "NN", "NNP", "JJ"):
            continue
        opens = _opens_clause(token, start)
        if not opens and token.dep_ != "conj":
            continue
        has_subject = any(
            word.dep_.startswith(("nsubj", "expl")) and word.i >= start for word in token.children
        )
        helpers = {word.lower_ for word in token.lefts if word.dep_.startswith("aux")} - {"do"}
        is_verb = token.tag_ in ("VB", "VBP") and token.dep_ not in ("aux", "xcomp") and not has_subject
        is_verb &= token.lower_ not in ("are", "am", "'re", "'m", "'ve")
        if is_verb and token.dep_ == "conj":
            is_verb = token.head in found or (opens and doc[token.i - 1].text == ",")
        elif not is_verb and opens and token.i + 1 < len(doc) and token.tag_ in ("NN", "NNP", "JJ"):
            # The tagger takes many a command for a noun: *Check your address.*
            is_verb, helpers = token.nbor().lower_ in ("your", "the", "it", "us", "me"), set()
        else:
            is_verb &= opens
        following = doc[token.i + 1 : token.i + 2].text.lower()
        is_question = following in ("you", "we", "they", "i") or (
            token.lower_ == "let" and following in ("'s", "’s")
        )
        is_question |= token.lower_ == "do" and doc[-1].text == "?"
        if is_verb and not helpers and not is_question and token.lower_ not in _NO_COMMANDS:
            found.append(token)
    return found


def _opens_clause(token: Token, start: int) -> bool:
    index = token.i - 1
    while index >= start and (
        token.doc[index].pos_ in ("ADV", "INTJ") or token.doc[index].norm_ in ("do", "not", "please")
    ):
        index -= 1
    return index < start or token.doc[index].is_punct or token.doc[index].pos_ == "CCONJ"


def _label(doc: Doc, names: Container[str]) -> tuple[str, int] | None:
    """`ANNA:` before a line, with the token after it."""
    match = _LABEL.match(doc.text)
    if not match or not all(word[0].isupper() for word in match[1].split()):
        return None
    is_name = any(_is_name(word, names) for word in match[1].split())
    speaks = match[1].isupper() and any(token.lower_ in FIRST_PERSON for token in doc)
    return (match[1].strip(), sum(token.idx < match.end() for token in doc)) if is_name or speaks else None


def _is_name(word: str, names: Container[str]) -> bool:
    is_title = title_gender(word) or word.lower().rstrip(".") in _PROFESSIONAL_TITLES
    return word[0].isupper() and bool(word.casefold() in names or first_name_gender(word) or is_title)


def _quotations(bitext: Bitext) -> Iterator[tuple[int, ...]]:
    count = current = opened_at = 0
    for sentence, pair in enumerate(bitext):
        if sentence - opened_at > _LONGEST_QUOTATION:
            current = 0
        numbers = []
        for token in pair.source:
            if token.text in ('"', "“", "”", "«", "»", "''", "``"):
                follows_a_word = token.i > 0 and not token.nbor(-1).whitespace_ and token.nbor(-1).text != "("
                opens = token.text in "“«``" or not (
                    token.text in "”»" or follows_a_word or token.whitespace_
                )
                count, current, opened_at = count + opens, (count + 1) * opens, sentence
            numbers.append(current)
        yield tuple(numbers)


def _vocative(doc: Doc, start: int, names: Container[str]) -> tuple[Token, ...]:
    """A name or a word such as *sir*, set off by punctuation in a sentence that is aimed at someone."""
    pieces = [
        tuple(words) for is_mark, words in groupby(doc[start:], lambda word: word.is_punct) if not is_mark
    ]
    found: list[Token] = []
    for piece in pieces:
        is_greeting = piece[0].lower_ in _GREETINGS and len(piece) > 1
        words = piece[1:] if is_greeting or piece[0].lower_ == "my" else piece
        is_name = 0 < len(words) < 4 and all(word.text[0].isupper() for word in words)
        if is_greeting and (is_name or (len(words) == 1 and words[0].pos_ == "NOUN")):
            return words
        if (is_name and _is_name(words[0].text, names)) or (len(words) == 1 and stated_gender(words[0])):
            found += words if not found or words[0].i - found[-1].i <= 3 else ()
    is_aimed = bool(found) and (
        any(word.lower_ in SECOND_PERSON or word.lower_ in _GREETINGS or word.text == "?" for word in doc)
        or bool(commands(doc, start))
    )
    is_apposition = (
        bool(found) and found[-1].dep_ == "appos" and found[-1].head.dep_ in ("dobj", "pobj", "attr")
    )
    return (
        tuple(found)
        if is_aimed and not (is_apposition and any(word.lower_ == "my" for word in found[-1].head.lefts))
        else ()
    )
