"""Tells the values that are language from the settings that lie among them."""

import re

_SETTING = re.compile(
    "|".join(
        [
            r"(?:[a-z][a-z\d+.-]*://|mailto:|tel:|data:|urn:|www\.)\S+",
            r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
            r"(?:\.{0,2}/|[@?][\w:.+]+/)[^\s]+",  # a path, or one Android resource that names another
            r"#[\da-fA-F]{3,8}",
            r"[\w/-]+(?:\.[a-z][\w/-]*[a-z\d])+",  # logo.png, org.example.app
            r"(?:text|image|audio|video|application)/[\w.+*-]+",
            r"_*[a-zA-Z\d]+(?:_+[a-zA-Z\d]+){2,}|[a-z\d]+_[a-z\d]+|[A-Z\d]+_[A-Z\d]+",
            r"[kKMGTPEZ]i?B|true|false|null|ltr|rtl|[a-z]{2}[-_][A-Z]{2}",
        ]
    ),
    re.ASCII,
)
_STRFTIME = re.compile(r"%[-_0^]?([a-zA-Z])(?![a-z]{2})")
_ONLY_IN_DATES = frozenset("YyHIMBmpZjAab")
_DATE_PATTERN = re.compile(
    r"(?:(?:Do|([yYMLdDEehHkKmsSaAzZ])\1*+)(?:T|[^a-zA-Z'\[]|'[^']*'|\[[^\]]*\])*+)++", re.ASCII
)
_DATE_FIELD = re.compile(r"yy|YY|MMM|LLL|EEE|(?<![a-zA-Z])(?:MM|dd|DD|HH|hh|mm)(?![a-zA-Z])")
_ARGUMENT = re.compile(r"%[\d$.]*(?:l*[a-zA-Z]|@)|%#@\w+@|[%$]?\{+[\w.]*\}+")
_LETTER = re.compile(r"[^\W\d_]")


def is_language(text: str) -> bool:
    """Not so an address, a file's name, a colour, a date pattern, or arguments with no word among them."""
    if not _LETTER.search(_ARGUMENT.sub("", text)) or (len(text) < 2000 and _SETTING.fullmatch(text)):
        return False
    fields = _STRFTIME.findall(text)
    if len(fields) > 1 and not _ONLY_IN_DATES.isdisjoint(fields) and "s" not in fields:
        return False
    return not (len(text) < 80 and _DATE_FIELD.search(text) and _DATE_PATTERN.fullmatch(text))
