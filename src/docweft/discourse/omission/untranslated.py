"""Source text that was copied into the translation."""

from collections.abc import Iterator
from difflib import SequenceMatcher

import regex

from docweft.discourse.phenomenon import Fault, Severity
from docweft.document import LanguagePair, Span
from docweft.language.dictionary import is_word
from docweft.language.typography import quotations

_WORD = regex.compile(r"(?<![#\w])\p{L}[\p{L}\p{M}]*(?:['’]\p{L}+)?(?!\w)")
_SET_APART = regex.compile(r"""(?<=["“„«‚‘'(\[*_]\W{0,2})""")
# A list of keywords, a command or a technical term is rightly copied, and has no such run.
_RUNNING_WORDS = [
    regex.compile(rf"(?<![\w-])[\p{{L}}'’]+(?: [\p{{L}}'’]+){{{more}}}(?![\w-])") for more in (3, 2)
]
"""For a part of a sentence, and for a whole one."""
_SHORTEST_RUN = 4
_LONGEST_QUOTED = 70


def untranslated_faults(source: str, target: str, languages: LanguagePair, sentence: int) -> Iterator[Fault]:
    """Names and titles are rightly copied, so only words in lower case make a copy a fault."""
    given, found = _WORD.findall(source), _WORD.findall(target)
    is_whole = bool(given) and given == found
    if not is_whole and len(set(filter(str.islower, given)).intersection(found)) < 2:
        return
    source_words, target_words = list(_WORD.finditer(source)), list(_WORD.finditer(target))
    for start, at, size in SequenceMatcher(None, given, found, autojunk=False).get_matching_blocks():
        if size < (1 if is_whole else _SHORTEST_RUN):
            continue
        span = Span(target_words[at].start(), target_words[at + size - 1].end())
        if "{" in span.of(target) and not is_whole:  # a format's keywords: {n, plural, one {…} other {…}}
            continue
        source_span = Span(source_words[start].start(), source_words[start + size - 1].end())
        is_quoted = bool(_SET_APART.match(target, span.start)) or any(
            opening and closing and Span(opening.start, closing.end).contains(span)
            for opening, closing, _ in quotations(target)
        )
        if severity := _severity(found[at : at + size], languages, is_whole=is_whole, is_quoted=is_quoted):
            is_sentence = is_whole and (found[0].istitle() or source.endswith((".", "!", "?")))
            if not is_sentence and not _RUNNING_WORDS[is_whole].search(target, *span):
                severity = "note"
            message = "not translated" if is_whole else f"“{shortened(span.of(target))}” is not translated"
            yield Fault("omission", severity, message, sentence, span, source_span, rule="untranslated")


def stray_word_faults(source: str, target: str, language: str, sentence: int) -> Iterator[Fault]:
    """A single copied word that the target language lacks. It may be a loan, so it gets only a note."""
    given = {match[0]: match for match in _WORD.finditer(source) if len(match[0]) > 4 and match[0].islower()}
    for match in _WORD.finditer(target):
        word = match[0]
        if word in given and not any(
            _is_word(each, language, otherwise=True) for each in (word, word.title())
        ):
            spans = Span(*match.span()), Span(*given[word].span())
            yield Fault(
                "omission", "note", f"“{word}” may be untranslated", sentence, *spans, rule="stray-word"
            )


def shortened(text: str) -> str:
    half = _LONGEST_QUOTED // 2
    return text if len(text) <= _LONGEST_QUOTED else f"{text[:half].rstrip()}…{text[-half:].lstrip()}"


def _severity(
    words: list[str], languages: LanguagePair, *, is_whole: bool, is_quoted: bool
) -> Severity | None:
    is_shouted = len(words) > 2 and all(word.isupper() for word in words)
    common = [word for word in words if word.islower() or is_shouted]
    is_prose = len(common) >= len(words) / 2
    if not is_whole and not (is_prose and len(common) >= 3):
        return None
    own = [word for word in words if _is_word(word.lower(), languages.source, otherwise=True)]
    foreign = [
        word for word in own if len(word) > 1 and not _is_word(word, languages.target, otherwise=False)
    ]
    if not foreign or len(own) < 0.6 * len(words):
        return None
    if is_whole and is_prose and max(map(len, foreign)) > 3:
        return "error" if len(common) >= _SHORTEST_RUN else "warning"
    return "note" if is_whole or is_quoted else "warning"


def _is_word(word: str, language: str, *, otherwise: bool) -> bool:
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return is_word(word, language) if language in SUPPORTED_LANGUAGES else otherwise
