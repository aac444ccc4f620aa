"""What the words in a glossary's status and yes-or-no cells mean."""

import re
from typing import Literal

from docweft.formats.glossary.headers import folded

Status = Literal["accepted", "forbidden", "undecided", "kept"]

_STATUSES: dict[Status, str] = {
    "accepted": "|approved|accepted|preferred|admitted|allowed|permitted|recommended|standard(i[sz]ed)?|"
    "legal|regulated|ok|valid|validated|verified|confirmed|reviewed|final|finali[sz]ed|done|active|current|"
    "official|published|mandatory|required|use|freigegeben|bevorzugt|erlaubt|zulassig|approuve|valide|"
    "privilegie|admis|aprobado|preferido|admitido",
    "forbidden": "forbid(den)?|deprecated|superseded|rejected|prohibited|banned|avoid|obsolete|outdated|"
    "retired|(not|un) ?(recommended|allowed|permitted)|do ?n[o'’]?t use|verboten|veraltet|abgelehnt|"
    "interdit|deconseille|rejete|prohibido|obsoleto|rechazado",
    "undecided": "(not|un|non)( yet)? ?(approved|accepted|confirmed|reviewed|verified|validated|processed)|"
    "pending( approval| review)?|draft|proposed|suggested|candidate|provisional|new|open|inactive|"
    "((in|under|needs|for|to) )?review|in progress|tbd|tbc|entwurf|vorschlag|en attente|propose|pendiente",
    "kept": "dnt|do ?not ?translate|untranslatable",
}
_YES = {"x", "y", "yes", "true", "1", "ja", "oui", "si", "wahr", "vrai", "verdadero", "✓", "✔"}
_NO = {"n", "no", "false", "0", "nein", "non", "falsch", "faux", "falso"}
_WORD_CLASS = re.compile(
    r"n|v|adj|adv|(proper )?noun( phrase)?|verb|adjective|adverb|phrase|nom|verbe|adjectif|substantiv|"
    r"adjektiv|sustantivo|verbo|adjetivo|n ?[mf]|m|f"
)


def _plain(cell: str) -> str:
    return " ".join(re.sub(r"[-_.!]", " ", folded(cell)).split())


def status_of(cell: str) -> Status | None:
    """None for other words. TBX writes `deprecatedTerm-admn-sts`, and people `obsolete (2019)`."""
    words = re.sub(r" ?term( admn sts)?$| ?\(.*\)$", "", _plain(cell))
    return next((status for status, pattern in _STATUSES.items() if re.fullmatch(pattern, words)), None)


def answer_of(cell: str) -> bool | None:
    """Yes or no; None for other words."""
    return True if _plain(cell) in _YES else False if _plain(cell) in _NO else None


def is_word_class(cell: str) -> bool:
    return bool(_WORD_CLASS.fullmatch(_plain(cell)))
