"""Labels on source words, written `while|contrast`."""

from typing import Literal

Labels = Literal["joined", "factors"]
"""`joined`: a labelled word is a word of its own. `factors`: an unseen one backs off to the bare word."""

SEPARATOR = "|"


def split_label(token: str) -> tuple[str, str]:
    """The word, and its label with the separator (empty if it has none)."""
    word, separator, label = token.partition(SEPARATOR)
    return (word, separator + label) if word and label else (token, "")


def bare(token: str) -> str:
    return split_label(token)[0]
