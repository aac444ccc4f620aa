import pytest
from hypothesis import given
from hypothesis import strategies as st

from docweft.errors import InputError
from docweft.search.weights import read_weights, weights_text, with_weights


@given(weights=st.dictionaries(st.text('ab_-. "\\é0\n'), st.floats(-1e30, 1e30), min_size=1))
def test_weights_come_back_exactly(tmp_path_factory, weights):
    path = tmp_path_factory.getbasetemp() / "weights.toml"
    path.write_text(weights_text(weights, {"metric": "bleu"}), encoding="utf-8-sig")
    assert read_weights(path) == weights


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[weights]\na = 1", "format = 2"),
        ("format = 3\n[weights]\na = 1", "format = 2"),
        ("format = 1\n[weights]\na = 1,5", "TOML"),
        ("format = 1\n[weights]\na = nan", "not a number"),
        ("format = 1\n[weights]\na = '1'", "not a number"),
    ],
)
def test_bad_files_are_refused(tmp_path, text, message):
    (tmp_path / "weights.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        read_weights(tmp_path / "weights.toml")


def test_only_known_weights_can_be_overridden():
    assert with_weights({"a": 1, "b": 2}, {"b": 3}) == {"a": 1, "b": 3}
    with pytest.raises(InputError, match="no feature is named c"):
        with_weights({"a": 1}, {"c": 3})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "engine = 1\nengine_veto = 100\nagreement = 2.4\nterm_consistency = 5.9\ntightness = 1",
            {"engine": 0, "agreement": 1, "term_consistency": -1, "tightness": 1},
        ),
        ("language_model = 0.5\nagreement = 2", {"language_model": 0.5, "agreement": 2}),
    ],
)
def test_weights_of_the_first_version_keep_how_far_they_were_moved(tmp_path, old, new):
    (tmp_path / "weights.toml").write_text(f"format = 1\n[weights]\n{old}")
    assert read_weights(tmp_path / "weights.toml") == new
