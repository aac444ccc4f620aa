"""Takes the translation out of whatever a chat model wrapped it in."""

import unicodedata

import regex

_THOUGHTS = regex.compile(r"\A(?:.*</think>|<think>.*)", regex.DOTALL)
_TAGGED = regex.compile(r"<translation>(.*?)</translation>", regex.DOTALL)
_FENCED = regex.compile(r"\A```\w*\n(.*)\n```\Z", regex.DOTALL)
_QUOTED = regex.compile(r'"([^"]*)"|“([^“”]*)”|«([^«»]*)»|„([^„“]*)“')
_QUOTE = regex.compile(r"""["“”„«»「‘]|(?<!\w)'""")


def without_thoughts(reply: str) -> str:
    return _THOUGHTS.sub("", reply).strip()


def translation_in(reply: str, source: str) -> str:
    """Empty unless the reply plainly holds one translation."""
    text = without_thoughts(unicodedata.normalize("NFC", reply))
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
    return bool(_TAGGED.search(without_thoughts(reply)))
