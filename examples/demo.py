"""Mends a French translation as a whole, and then brings it up to date with a new version of its source."""

import logging
import re
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.table import Table
from rich.text import Text

import docweft

HERE = Path(__file__).parent
SOURCE, DRAFT, SECOND_VERSION = (HERE / f"bicycle-hire{end}.md" for end in ("", ".draft.fr", ".v2"))


def highlighted(line, other, style):
    """`line`, with the words that `other` lacks in `style`."""
    words, others = (re.split(r"(\W+)", text) for text in (line, other))
    text = Text()
    for change, start, end, _, _ in SequenceMatcher(None, words, others, autojunk=False).get_opcodes():
        text.append("".join(words[start:end]), style=None if change == "equal" else style)
    return text


def rows(*texts):
    return zip(*(filter(None, text.splitlines()) for text in texts), strict=True)


def show(title, headings, lines):
    table = Table("English", *headings, title=title, show_lines=True)
    for source, before, after in lines:
        table.add_row(
            Text(source), highlighted(before, after, "bold red"), highlighted(after, before, "bold green")
        )
    Console().print(table)


def main():
    source, draft, second = (path.read_text("utf-8") for path in (SOURCE, DRAFT, SECOND_VERSION))
    with TemporaryDirectory() as folder:
        french = Path(folder, "location.md")
        docweft.fix(SOURCE, DRAFT, target_language="fr", output=french)
        show("docweft fix", ("Before", "After"), rows(source, draft, french.read_text("utf-8")))

        alone = docweft.translate(SECOND_VERSION, target_language="fr", sentence_level=True)
        docweft.translate(
            SECOND_VERSION, target_language="fr", engine=alone.engine, previous=SOURCE, output=french
        )
        lines = rows(second, alone.files[0].text, french.read_text("utf-8"))
        new = [row for row in lines if row[0] not in source]
        show("docweft translate, after the source has changed", ("The engine alone", "As an update"), new)


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    logging.getLogger("docweft").setLevel(logging.INFO)
    main()
