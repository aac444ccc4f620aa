import numpy as np
import pytest

from docweft.engines.phrase.arpa import read_arpa, read_backoff_model, write_arpa
from docweft.engines.phrase.moses_table import read_moses_table, write_moses_table
from docweft.errors import ModelError
from tests.training.toy import entries

TABLE = """\
house ||| hogar ||| 0.5 0.25 ||| 0-0 ||| 2 4 1 ||| |||
red house ||| casa roja ||| 1 0 ||| 0-1 1-0
house ||| casa ||| 0.5 0.75
10\u00a0000 ||| 10\u00a0000 ||| 1 1 ||| 0-0
"""
ARPA = """\
made by hand

\\data\\
ngram 1=3
ngram 2=2

\\1-grams:
-0.5\tcasa\t-0.25
-99\t<s>\t-0.125
-1\t</s>

\\2-grams:
-0.75\t<s> casa
-0.25\tcasa </s>

\\end\\
"""


def saved(path, text, encoding="utf-8", newline="\n"):
    path.write_text(text, encoding=encoding, newline=newline)
    return path


def test_lookup_lists_spans_in_order_and_entries_best_first(tmp_path):
    table = read_moses_table(saved(tmp_path / "table", TABLE, "utf-8-sig", "\r\n"))
    found = table.lookup([["red"], [], ["house", "red", "house", "10\u00a0000"]], limit=1)
    spans = list(zip(found.sentence, found.start, found.end, strict=True))
    assert spans == [(2, 0, 1), (2, 1, 3), (2, 2, 3), (2, 3, 4)]
    assert found.scores[1].tolist() == [0, -100]
    assert found.links.tolist() == [[0, 1], [1, 0], [0, 0]]
    assert list(entries(table, "house")[0]) == ["casa", "hogar"]
    assert len(table.lookup([]).start) == 0


def test_tables_survive_writing(tmp_path):
    reordering = saved(
        tmp_path / "reordering", "house ||| casa ||| 0.5 0.25 0.25 0.6 0.2 0.2\nx ||| y ||| 1 1 1 1 1 1\n"
    )
    table = read_moses_table(saved(tmp_path / "table", TABLE), reordering)
    write_moses_table(table, tmp_path / "table.gz", tmp_path / "reordering.gz")
    rows, found = entries(read_moses_table(tmp_path / "table.gz", tmp_path / "reordering.gz"), "house")
    assert np.exp(found.scores[rows["hogar"]]) == pytest.approx([0.5, 0.25])
    assert np.exp(found.reordering[rows["casa"]]) == pytest.approx([0.5, 0.25, 0.25, 0.6, 0.2, 0.2])
    assert not found.reordering[rows["hogar"]].any()


def test_arpa_survives_writing_and_gains_an_unknown_word(tmp_path):
    write_arpa(read_backoff_model(saved(tmp_path / "lm", ARPA, newline="\r\n")), tmp_path / "lm.gz")
    model = read_backoff_model(tmp_path / "lm.gz")
    unigrams, bigrams = model.orders
    assert model.vocabulary.words == ["<unk>", "<s>", "</s>", "casa"]
    assert unigrams.log10_probabilities.tolist() == [-100, -99, -1, -0.5]
    assert unigrams.log10_backoffs.tolist() == [0, -0.125, 0, -0.25]
    assert (bigrams.words.tolist(), bigrams.log10_probabilities.tolist()) == (
        [[1, 3], [3, 2]],
        [-0.75, -0.25],
    )
    assert model.compiled().ids(["casa", "mesa"]).tolist() == [3, 0]


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (read_moses_table, ""),
        (read_moses_table, "house casa 0.5\n"),
        (read_moses_table, "a ||| b ||| 1 1\na ||| c ||| 1\n"),
        (read_moses_table, "a ||| b ||| -2.5\n"),
        (read_moses_table, "a ||| b ||| 1 ||| 0-1\n"),
        (read_arpa, TABLE),
        (read_arpa, ARPA[:-20]),
        (read_arpa, ARPA.replace("1=3", "1=2")),
        (read_arpa, ARPA.replace("-0.75", "x")),
    ],
)
def test_broken_files_are_refused(tmp_path, read, text):
    with pytest.raises(ModelError, match="in text form"):
        read(saved(tmp_path / "file", text))


def test_a_large_table_is_parsed_once_for_as_long_as_it_stays_the_same(tmp_path, monkeypatch):
    monkeypatch.setenv("DOCWEFT_CACHE", str(tmp_path / "cache"))
    path = tmp_path / "table"
    rows = "".join(f"word{n} ||| mot{n} ||| 0.5 0.5 ||| 0-0\n" for n in range(15_000))
    path.write_text(TABLE + rows, "utf-8")
    read_moses_table(path)
    with monkeypatch.context() as unreadable:
        unreadable.delattr("docweft.engines.phrase.moses_table.reading")
        kept = read_moses_table(path)
    assert list(entries(kept, "red house")[0]) == ["casa roja"]
    assert list(entries(kept, "word14999")[0]) == ["mot14999"]
    path.write_text(rows, "utf-8")
    assert len(read_moses_table(path)) == 15_000
    assert len(list(tmp_path.glob("cache/*/table-*"))) == 1
    monkeypatch.setenv("DOCWEFT_CACHE", str(path))  # no folder can be made there
    assert len(read_moses_table(path)) == 15_000
