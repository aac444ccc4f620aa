"""Tells someone at the start page what is wrong with their files, in the words of that page."""

import re

from docweft.errors import InputError
from docweft.formats import ParsedFile, segments_of
from docweft.language.names import language_name
from docweft.server.detecting import detect
from docweft.server.uploads import Stored

_FIELDS = {"to": "“To”", "from": "“From”", "format": "“Read as”", "encoding": "“Encoding”"}
_FAIRLY_SURE = 90


def in_the_pages_words(message: str) -> str:
    message = re.sub(r"(?:give|use) --format text", "choose “text” under “Read as”", message)
    message = re.sub(
        r"(?:give|name its|choose(?: one)? with) (--(?:to|from|format|encoding))\b",
        r"choose under \1",
        message,
    )
    return re.sub(r"--(to|from|format|encoding)\b", lambda option: _FIELDS[option[1]], message)


def refuse_mistaken_files(stored: Stored) -> None:
    source, target = (stored.options[f"{side}_language"] for side in ("source", "target"))
    texts = [_text(file) for file in (stored.parsed, stored.parsed_translation) if file]
    if not texts[0]:
        raise InputError(f"{stored.path.name} is empty: it has no text to review")
    if stored.translation and not texts[1]:
        raise InputError(f"{stored.translation.name} is empty; remove it to have the source translated")
    if not target and not stored.is_translated:
        raise InputError("choose under “To” which language to translate it into")
    if (
        target
        and stored.translation
        and not (stored.parsed_translation and stored.parsed_translation.bilingual)
    ):
        first, second = (detect(text, (source, target)) for text in texts)
        is_sure = (
            min(first.confidence, second.confidence) >= _FAIRLY_SURE and first.language != second.language
        )
        is_swapped = first.language == target.partition("-")[0] or second.language == source.partition("-")[0]
        if is_sure and is_swapped:
            raise InputError(
                f"the files seem to be swapped: "
                f"the source, {stored.path.name}, is in {language_name(first.language)}, "
                f"and the translation, {stored.translation.name}, in {language_name(second.language)}"
            )


def _text(file: ParsedFile) -> str:
    return " ".join(segment.text.plain for segment in segments_of(file)[:200]).strip()
