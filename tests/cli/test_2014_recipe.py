"""The commands of docs/postprocessing.md, on ordinary text and with a model that splits a term."""

import re
import shlex
from pathlib import Path

from docweft.engines.phrase.text import TextProcessor
from tests.docs.stock import ROOT
from tests.docs.test_manual import examples
from tests.engines.phrase.toy import LANGUAGES
from tests.training.toy import train_aligned

ROWS = [
    ("the computer is fast .", "el ordenador es rápido .", "0-0 1-1 2-2 3-3 4-4"),
    ("yes , the computer is new .", "sí , el ordenador es nuevo .", "0-0 1-1 2-2 3-3 4-4 5-5 6-6"),
    ("we sell this computer .", "vendemos esta computadora .", "0-0 1-0 2-1 3-2 4-3"),
    ("we saw the house .", "vimos el casa .", "0-0 1-0 2-1 3-2 4-3"),
]
NEWS = "The computer is fast.\nYes, the computer is new.\n\nWe sell this computer.\nWe saw the house.\n"


def test_the_recipe_unifies_a_term_and_mends_a_determiner(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    train_aligned(tmp_path, ROWS * 3, "en-es")
    Path("news.en").write_text(NEWS, "utf-8")
    Path("news.docids").write_text("a\n" * 5, "utf-8")
    for _, line in examples(ROOT / "docs" / "postprocessing.md"):
        if re.match("docweft (translate|terms|fix)", line):
            status, _, messages = command(*shlex.split(line)[1:])
            assert status == 0, messages

    def read(name):
        return Path(name).read_text("utf-8").splitlines()

    assert read("draft.es")[3:] == ["Vendemos esta computadora.", "Vimos el casa."]
    assert read("draft.links")[1:3] == ["0-0 1-1 2-2 3-3 4-4", ""]
    assert read("marked.en")[3] == 'We sell this <n translation="ordenador">computer</n>.'
    assert "ordenador" in read("terms.es")[3]
    assert read("determiners.es") == [*read("draft.es")[:4], "Vimos la casa."]


def test_alignments_count_the_words_that_a_reader_sees():
    text, source = TextProcessor(LANGUAGES), "Is Anna's house (red) - big?"
    words = ["¿", "es", "grande", "-", "la", "casa", "(", "roja", ")", "de", "Anna", "?"]
    links = [(0, 1), (1, 10), (2, 9), (3, 5), (4, 6), (5, 7), (6, 8), (7, 3), (8, 2), (9, 0), (9, 11)]
    assert text.finish(words, source) == "¿Es grande - la casa (roja) de Anna?"
    found = text.word_links(links, source, text.tokenise(source), words)
    assert found == [(0, 0), (1, 6), (1, 7), (2, 4), (3, 5), (4, 2), (5, 1)]
