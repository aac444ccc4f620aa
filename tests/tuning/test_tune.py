import logging
import random
from dataclasses import replace

import pytest

import docweft
from docweft.document import LanguagePair
from docweft.engines.phrase import load_phrase_engine
from docweft.errors import InputError
from docweft.pipeline.phrase.features import DEFAULT_FEATURES
from docweft.runtime import progress
from docweft.search.weights import read_weights
from tests.training import toy

WORDS = [f"w{number}" for number in range(8)]
QUICK = {"rounds": 8, "steps": 600, "sample_start": 100, "sample_interval": 25}
PLAIN = {"features": [f"{name}=0" for name in DEFAULT_FEATURES]}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """Each word has a short, frequent translation and a long, rarer one."""
    rows = [(word, f"{word}s", "0-0") for number, word in enumerate(WORDS) for _ in range(3 + number // 2)]
    rows += [(word, f"{word}l {word}m", "0-0 0-1") for word in WORDS] * 2
    return str(toy.train_aligned(tmp_path_factory.mktemp("tuning"), rows))


@pytest.fixture
def files(tmp_path):
    """The references want the long translations."""
    draw = random.Random(0)
    sentences = [draw.sample(WORDS, 5) for _ in range(12)]
    rows = [
        (" ".join(words), " ".join(f"{word}l {word}m" for word in words), f"doc{number // 3}")
        for number, words in enumerate(sentences)
    ]
    return toy.write_columns(tmp_path, [*rows[:2], ("", "", "doc0"), *rows[2:]])


def tuned(model, files, **options):
    source, reference, docids = files
    defaults = QUICK if options.get("sentence_level") else QUICK | PLAIN
    return docweft.tune(source, reference, docids=docids, engine=model, **(defaults | options))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"optimiser": "pro"},
        {"optimiser": "pro+mert"},
        {"optimiser": "mira"},
        {"metric": "chrf"},
        {"restart": "random"},
        {"whole_documents": True},
        {"whole_documents": True, "restart": "random", "detours": 0, "sample_start": 0},
        {"restart": "warm"},
        {"sentence_level": True},
        {"features": [*PLAIN["features"], "type_token"]},
    ],
)
def test_tuning_learns_to_prefer_the_references_wording(model, files, options):
    tuning = tuned(model, files, **options)
    assert tuning.rounds[0].score < 80 < tuning.best.score
    assert tuning.weights["unknown_words"] == 100


def test_the_papers_method_keeps_the_last_round(model, files):
    paper = {"plain": True, "whole_documents": True, "restart": "random", "detours": 0, "sample_start": 0}
    tuning = tuned(model, files, **paper)
    assert tuning.rounds[0].score < 80 < tuning.kept.score
    worse = replace(tuning.rounds[0], number=99)
    ended_badly = replace(tuning, rounds=[*tuning.rounds, worse])
    assert ended_badly.weights == worse.weights
    assert "round = 99" in ended_badly.weights_file()


def test_translate_uses_the_weights(model, files, tmp_path, command):
    source, reference, docids = files
    weights, report = tmp_path / "weights.toml", tmp_path / "curve.html"
    shared = "--engine", model, "--docids", docids, "--sentence-level"
    status, _, messages = command("tune", source, reference, *shared, "-o", weights, "--report", report)
    assert (status, "unique entries" in messages) == (0, True)
    assert report.read_text(encoding="utf-8").count("<circle") == messages.count(": round ")
    before = command("translate", source, *shared, "--to", "es")[1]
    after = command("translate", source, *shared, "--to", "es", "--weights", weights)[1]
    assert before != after == reference.read_text()


def test_features_that_were_switched_off_stay_off(model, files):
    assert tuned(model, files, rounds=1).weights["consistency"] == 0


def test_it_stops_when_no_weight_moves(model, files):
    assert len(tuned(model, files, rounds=25).rounds) < 25


def test_unique_sampling_fills_the_lists(model, files):
    late = {
        "whole_documents": True,
        "restart": "random",
        "rounds": 1,
        "sample_start": 590,
        "sample_interval": 2,
    }
    usual, unique = (tuned(model, files, unique=flag, **late).rounds[0].unique for flag in (False, True))
    assert usual < 2 < 4 < unique <= 6


def test_fixed_weights_stay(model, files):
    tuning = tuned(model, files, weights={"language_model": 0.25}, fixed=["language_model"])
    assert tuning.weights["language_model"] == 0.25
    assert tuning.best.number > 1


@pytest.mark.parametrize("restart", ["draft", "warm"])
def test_a_stopped_run_resumes_to_the_same_weights(model, files, tmp_path, caplog, restart):
    options, output = {"restart": restart, "optimiser": "pro", "rounds": 4}, tmp_path / "weights.toml"

    def interrupt(task, done, total):
        if (tmp_path / "weights.toml.rounds/round-2.npz").exists():
            raise KeyboardInterrupt

    with progress.watching(interrupt), pytest.raises(KeyboardInterrupt):
        tuned(model, files, output=output, **options)
    assert not output.exists()
    with caplog.at_level(logging.INFO, "docweft"):
        resumed = tuned(model, files, output=output, **options)
    assert caplog.text.count("(resumed)") == 2
    assert resumed == tuned(model, files, **options) != tuned(model, files, seed=1, **options)
    assert read_weights(output) == resumed.weights
    assert not (tmp_path / "weights.toml.rounds").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"weights": {"colour": 1}}, "no feature is named colour"),
        ({"fixed": ["colour"]}, "no feature is named colour"),
        ({"optimiser": "adam"}, "--optimiser must be one of"),
        ({"rounds": 0}, "--rounds must be 1 or more"),
    ],
)
def test_bad_options_are_refused(model, files, options, message):
    with pytest.raises(InputError, match=message):
        tuned(model, files, **options)


def test_inputs_are_not_overwritten_and_must_line_up(model, files):
    with pytest.raises(InputError, match="also an input"):
        tuned(model, files, output=files[1])
    with pytest.raises(InputError, match="has 1 lines"):
        docweft.tune(files[0], ["one line"], engine=model)


def test_an_engine_without_scores_has_nothing_to_tune(files):
    with pytest.raises(InputError, match="cannot score"):
        docweft.tune(*files[:2], engine="cmd:cat", target_language="es")


def test_workers_give_the_same_weights_and_load_the_model_once(model, files, tmp_path):
    pytest.importorskip("distributed")
    # A feature's file is run each time that the engine is put together.
    (tmp_path / "own.py").write_text(
        f"import os\nprint(os.getpid(), file=open({str(tmp_path / 'loads')!r}, 'a'), flush=True)\n"
        "def nothing(document):\n    return 0.0\n"
    )
    own = {"features": [*PLAIN["features"], f"{tmp_path / 'own.py'}:nothing"], "rounds": 3, "steps": 150}
    choices = [{"rounds": 3}, {"whole_documents": True, "restart": "warm", "rounds": 3}]
    alone = [tuned(model, files, **options) for options in choices]
    with docweft.workers(jobs=2):
        assert [tuned(model, files, **options) for options in choices] == alone
        tuned(model, files, **own)
        with pytest.raises(InputError, match="by name"):
            tuned(load_phrase_engine(model, LanguagePair("en", "es")), files)
    loads = (tmp_path / "loads").read_text().split()
    assert 1 < len(loads) == len(set(loads))
