"""Translates one document twice, sentence by sentence and as a whole, and shows the two side by side."""

import logging
import re
from difflib import SequenceMatcher
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text

import docweft

SOURCE = Path(__file__).with_name("bicycle-hire.md")


def highlighted(line, other, style):
    """`line`, with the words that `other` lacks in `style`."""
    words, others = (re.split(r"(\W+)", text) for text in (line, other))
    text = Text()
    for change, start, end, _, _ in SequenceMatcher(None, words, others, autojunk=False).get_opcodes():
        text.append("".join(words[start:end]), style=None if change == "equal" else style)
    return text


def main():
    logging.basicConfig(format="%(message)s")
    logging.getLogger("docweft").setLevel(logging.INFO)
    by_sentence = docweft.translate(SOURCE, target_language="fr", sentence_level=True)
    by_document = docweft.translate(SOURCE, target_language="fr", engine=by_sentence.engine)
    table = Table("English", "Sentence by sentence", "As a document", show_lines=True)
    texts = [SOURCE.read_text(encoding="utf-8"), by_sentence.files[0].text, by_document.files[0].text]
    for source, before, after in zip(*(text.strip().split("\n\n") for text in texts), strict=True):
        table.add_row(
            Text(source), highlighted(before, after, "bold red"), highlighted(after, before, "bold green")
        )
    Console().print(table)


if __name__ == "__main__":
    main()
