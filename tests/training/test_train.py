import gzip
import json

import numpy as np
import pytest

import docweft
from docweft.document import LanguagePair
from docweft.engines.phrase import load_phrase_engine
from docweft.engines.phrase.folder import MANIFEST, load_folder
from docweft.engines.protocol import Request
from docweft.errors import InputError, ModelError
from docweft.training import aligning, corpus, reading, spilling
from tests.training import toy

EN_ES = LanguagePair("en", "es")
LANGUAGES = {"source_language": "en", "target_language": "es"}
ROWS = [
    *[("the house", "la casa", "0-0 1-1")] * 3,
    ("the house", "el hogar", "0-0 1-1"),
    ("a home", "una casa", "0-0 1-1"),
    ("the red house", "la casa roja", "0-0 1-2 2-1"),
]
LABELLED = [
    *[("since|cause he left", "porque se fue", "0-0 1-1 2-2")] * 2,
    *[("since|time he left", "desde se fue", "0-0 1-1 2-2")] * 3,
]


def translated(model, *texts):
    return [reply[0].text for reply in load_phrase_engine(model, EN_ES).translate(list(map(Request, texts)))]


def probabilities(model, phrase, column=2):
    rows, found = toy.entries(load_folder(model).table, phrase)
    return {target: float(np.exp(found.scores[row, column])) for target, row in rows.items()}


def test_raw_gzipped_and_tmx_text_make_a_model_that_translates(tmp_path, command, monkeypatch):
    pytest.importorskip("eflomal")
    monkeypatch.setattr(corpus, "BLOCK_SENTENCES", 100)
    monkeypatch.setattr(aligning, "_PART_WORDS", 3000)
    # No adjectives: on so few words the aligner, which cannot be seeded, often leaves a moved word unlinked.
    source, target = toy.write_columns(tmp_path, [*toy.pairs(300, adjectives=()), ("", "Nada.")])
    packed, memory, more = tmp_path / "target.gz", tmp_path / "memory.tmx", tmp_path / "more"
    packed.write_bytes(gzip.compress(target.read_bytes()))
    unit = '<tu><tuv xml:lang="es-ES"><seg>{1}</seg></tuv><tuv xml:lang="en"><seg>{0}</seg></tuv></tu>'
    units = "".join(unit.format(*pair) for pair in toy.pairs(100, seed=1, adjectives=()))
    memory.write_text(
        f'<tmx version="1.4"><header srclang="es"/><body>{units}</body></tmx>', encoding="utf-8"
    )
    more.write_text("La jirafa.\n", encoding="utf-8")
    model = tmp_path / "model"
    options = "--from", "en", "--to", "es", "-o", model, "--monolingual", more
    status, _, messages = command("train", source, packed, memory, *options)
    assert (status, "400 sentence pairs; left out 1 " in messages) == (0, True)
    sources, targets = zip(*toy.pairs(10, seed=2, adjectives=()), strict=True)
    assert translated(model, *sources) == list(targets)
    assert "jirafa" in load_folder(model).language_model.vocabulary.words
    assert not list(tmp_path.glob(".docweft*"))


def test_unsmoothed_scores_are_relative_frequencies(tmp_path):
    model = toy.train_aligned(tmp_path, ROWS, unsmoothed=True)
    assert probabilities(model, "house") == pytest.approx({"casa": 4 / 5, "hogar": 1 / 5})
    assert probabilities(model, "house", 0) == pytest.approx({"casa": 4 / 5, "hogar": 1})
    assert probabilities(model, "the house", 3) == pytest.approx({"la casa": 16 / 25, "el hogar": 1 / 25})
    rows, found = toy.entries(load_folder(model).table, "red house")
    row = rows["casa roja"]
    assert found.links[found.link_offsets[row] : found.link_offsets[row + 1]].tolist() == [[0, 1], [1, 0]]
    assert np.exp(found.reordering[row]) == pytest.approx([0.6, 0.2, 0.2] * 2)


def test_smoothing_trusts_rare_pairs_less_and_the_limit_keeps_the_best(tmp_path):
    model = toy.train_aligned(tmp_path, ROWS, table_limit=1)
    assert list(probabilities(model, "house")) == ["casa"]
    assert probabilities(model, "home")["casa"] < probabilities(model, "house")["casa"] < 4 / 5


def test_small_blocks_and_buckets_give_the_same_table(tmp_path, monkeypatch):
    rows = [(*pair, "0-0 1-1 3-2 4-4") for pair in toy.pairs(60)]
    whole = load_folder(toy.train_aligned(tmp_path, rows, "whole")).table.arrays
    monkeypatch.setattr(spilling, "BUCKET_ROWS", 50)
    monkeypatch.setattr(corpus, "BLOCK_SENTENCES", 7)
    monkeypatch.setattr(reading, "_READ_WHOLE_BYTES", 100)
    pieces = load_folder(toy.train_aligned(tmp_path, rows, "pieces")).table.arrays
    for name in ("source_keys", "source_words", "source_offsets", "entry_offsets"):
        assert np.array_equal(getattr(whole, name), getattr(pieces, name))
    assert np.allclose(np.sort(whole.scores, axis=0), np.sort(pieces.scores, axis=0), atol=1e-5)
    assert np.array_equal(np.sort(whole.target_words), np.sort(pieces.target_words))


@pytest.mark.parametrize("labels", ["joined", "factors"])
def test_labels_pick_the_translation_and_only_factors_back_off(tmp_path, labels):
    model = toy.train_aligned(tmp_path, LABELLED, labels=labels, unsmoothed=True)
    assert translated(model, "since|cause he left", "since|time he left") == ["porque se fue", "desde se fue"]
    backed_off = pytest.approx({"desde": 0.6, "porque": 0.4} if labels == "factors" else {})
    assert probabilities(model, "since|new") == backed_off
    assert probabilities(model, "since") == backed_off
    assert probabilities(model, "since|cause", 0) == pytest.approx({"porque": 1})
    assert translated(model, "Zorn|name left") == ["Zorn fue"]


def test_the_moses_files_decode_like_the_folder(tmp_path):
    model = toy.train_aligned(tmp_path, ROWS, moses=True)
    own, exported = (
        load_phrase_engine(path, EN_ES).decode([Request("a red house x")], n_best=5)[0]
        for path in (model, model / "moses/moses.ini")
    )
    assert [one.text for one in own] == [one.text for one in exported]
    assert [one.score for one in own] == pytest.approx([one.score for one in exported], abs=1e-3)


@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\n")])
def test_files_as_windows_saves_them(tmp_path, encoding, end):
    (tmp_path / "a").write_bytes(
        end.join(["La niña llegó después.", "", "Sí, señor. ", "", ""]).encode(encoding)
    )
    (tmp_path / "b").write_bytes(b"1\n2\n3")
    assert list(reading.zip_lines(tmp_path / "a", tmp_path / "b")) == [
        ("La niña llegó después.", "1"),
        ("", "2"),
        ("Sí, señor.", "3"),
    ]


@pytest.mark.parametrize(
    ("rows", "settings", "message"),
    [
        ([("a", "b", "0-1")], {}, "past the end"),
        ([("a", "b", "0:0")], {}, "should look like"),
        ([("a", "b", "")], {}, "no phrase pair"),
        ([("", "b", "")], {}, "no en-es sentence pairs"),
        ([("a\nb", "b", "0-0")], {}, "has no line 2"),
        (ROWS, {"order": 9}, "--order must be"),
    ],
)
def test_bad_input_is_named_and_leaves_nothing(tmp_path, rows, settings, message):
    with pytest.raises(InputError, match=message):
        toy.train_aligned(tmp_path, rows, **settings)
    assert all(path.is_file() for path in tmp_path.iterdir())


def test_an_existing_folder_is_never_overwritten(tmp_path):
    model = toy.train_aligned(tmp_path, ROWS)
    with pytest.raises(InputError, match="already exists"):
        toy.train_aligned(tmp_path, LABELLED)
    assert translated(model, "the house") == ["la casa"]


def test_a_source_needs_its_target(tmp_path):
    [source] = toy.write_columns(tmp_path, [("a",)])
    with pytest.raises(InputError, match="a source and a target"):
        docweft.train(source, output=tmp_path / "model", **LANGUAGES)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (MANIFEST, json.dumps({"version": 99}), "has format 99"),
        ("table.scores.bin", "", "not a complete"),
        ("target.words", "a\n", "not a complete"),
    ],
)
def test_a_damaged_or_newer_folder_is_refused(tmp_path, name, content, message):
    model = toy.train_aligned(tmp_path, ROWS)
    (model / name).write_text(content)
    with pytest.raises(ModelError, match=message):
        load_folder(model)
