"""Takes the translation out of whatever a chat model wrapped it in."""

import unicodedata
from collections import Counter

import regex

# Some chat templates open the thoughts in the prompt, so that the reply only closes them.
_THOUGHTS = regex.compile(
    r"\A(?:.*(?:</(?:think|thinking|thought)>|\[/THINK\])|<(?:think|thinking|thought)>.*)", regex.DOTALL
)
_NUMBERED = regex.compile(r"<(\d{1,4})>((?:(?!</?\d+>).)*)</\1>", regex.DOTALL)
_THINKING_ALOUD = regex.compile(
    r"(?i)(?:okay|ok|alright|hmm|so|first),|let(?:'s| me) |(?:we|I) (?:need|have|are) |the user |thinking"
)
_TAGGED = regex.compile(r"<translation>(.*?)</translation>", regex.DOTALL)
_FENCED = regex.compile(r"\A```\w*\n(.*)\n```\Z", regex.DOTALL)
_QUOTED = regex.compile(r'"([^"]*)"|“([^“”]*)”|«([^«»]*)»|„([^„“]*)“')
_QUOTE = regex.compile(r"""["“”„«»「‘]|(?<!\w)'""")


def segments_in(reply: str, count: int) -> dict[int, str]:
    """The segments that can be told apart, from 0.

    A model that merges or splits two segments may number on from there, which shows in its last number.
    Beside one that is missing or doubled, the others may have its words.
    """
    found = [(int(number) - 1, text) for number, text in _NUMBERED.findall(_without_thoughts(reply))]
    times = Counter(number for number, _ in found)
    if not found or min(times) < 0 or max(times) != count - 1:
        return {}
    return {
        number: text
        for number, text in found
        if all(times[near] == 1 for near in (number - 1, number, number + 1) if 0 <= near < count)
    }


def is_thinking(reply: str) -> bool:
    """Whether an unfinished reply has thoughts: marked, or begun as reasoning models begin."""
    return bool(_THOUGHTS.match(reply) or _THINKING_ALOUD.match(reply))


def is_numbered(reply: str) -> bool:
    return bool(_NUMBERED.search(reply))


def translation_in(reply: str, source: str) -> str:
    """Empty unless the reply plainly holds one translation."""
    text = _without_thoughts(unicodedata.normalize("NFC", reply))
    if len(tagged := _TAGGED.findall(text)) == 1:
        text = tagged[0].strip()
    text = _FENCED.sub(r"\1", text).strip()
    if len(text.splitlines()) > 1 or "translation>" in text or _is_data(text, source):
        return ""
    if (quoted := _QUOTED.fullmatch(text)) and not _QUOTE.search(source):
        return "".join(filter(None, quoted.groups())).strip()
    return text


def _is_data(text: str, source: str) -> bool:
    return text.startswith(("{", '["')) and not source.startswith(("{", "["))


def is_tagged(reply: str) -> bool:
    return bool(_TAGGED.search(_without_thoughts(reply)))


def _without_thoughts(reply: str) -> str:
    return _THOUGHTS.sub("", reply).strip()
