"""The commands of docs/postprocessing.md, on ordinary text and with a model that splits a term."""

import shlex
from pathlib import Path

from docweft.engines.phrase.text import TextProcessor
from tests.docs.stock import ROOT
from tests.docs.test_manual import examples
from tests.engines.phrase.toy import LANGUAGES
from tests.training import toy

NEWS = """The girl sees the table.
The cow wants the red table.

The girl finds the old table.
The tall girl sees the door.
"""


def test_the_recipe_unifies_a_term_and_mends_a_determiner(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    english, spanish = ("\n".join(side) for side in zip(*toy.pairs(600), strict=True))
    toy.align_without_chance(monkeypatch, english.splitlines())
    flawed = spanish.replace("mesa vieja", "tabla vieja").replace("a puerta", "as puerta")
    files = {"corpus.en": english, "corpus.es": flawed, "news.en": NEWS, "news.docids": "a\n" * 5}
    for name, text in (files | {"reference.es": "La mesa.\n" * 5}).items():
        Path(name).write_text(text, "utf-8")
    for _, line in examples(ROOT / "docs" / "postprocessing.md"):
        status, _, messages = command(*shlex.split(line)[1:])
        assert status == 0, messages

    def read(name):
        return Path(name).read_text("utf-8").splitlines()

    draft = read("draft.es")
    assert draft[2:] == ["", "La niña encuentra la tabla vieja.", "La niña alta ve las puerta."]
    assert read("marked.en")[3] == 'The girl finds the old <n translation="mesa">table</n>.'
    assert "la mesa" in read("terms.es")[3] and read("terms.es")[:3] == draft[:3]
    assert read("determiners.es") == [line.replace("las", "la") for line in draft]


def test_alignments_count_the_words_that_a_reader_sees():
    text, source = TextProcessor(LANGUAGES), "Is Anna's house (red) - big?"
    words = ["¿", "es", "grande", "-", "la", "casa", "(", "roja", ")", "de", "Anna", "?"]
    links = [(0, 1), (1, 10), (2, 9), (3, 5), (4, 6), (5, 7), (6, 8), (7, 3), (8, 2), (9, 0), (9, 11)]
    assert text.finish(words, source) == "¿Es grande - la casa (roja) de Anna?"
    found = text.word_links(links, source, text.tokenise(source), words)
    assert found == [(0, 0), (1, 6), (1, 7), (2, 4), (3, 5), (4, 2), (5, 1)]
