"""The characters that Moses's tokeniser writes as references, since its files give them a meaning."""

import re

_REFERENCES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "'": "&apos;", '"': "&quot;"}
_REFERENCES |= {character: f"&#{ord(character)};" for character in "|[]"}
_ESCAPES = str.maketrans(_REFERENCES)
_CHARACTERS = {reference: character for character, reference in _REFERENCES.items()}
_REFERENCE = re.compile("|".join(_CHARACTERS))


def moses_escaped(word: str) -> str:
    return word.translate(_ESCAPES)


def moses_unescaped(word: str) -> str:
    return _REFERENCE.sub(lambda reference: _CHARACTERS[reference[0]], word)
