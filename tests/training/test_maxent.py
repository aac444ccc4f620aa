import numpy as np
import pytest

from docweft.errors import ModelError
from docweft.language.maxent import Instance, MaxEnt
from docweft.training.maxent import fit_maxent


def instance(feature, value=0.0, candidates=()):
    return Instance([feature], np.array([value], np.float32), candidates)


@pytest.fixture
def model():
    data = [
        (instance("x"), ["a", "b"]),
        (instance("x"), ["b", "c"]),
        (instance("y", 1), ["a"]),
        (instance("y", -1), ["c"]),
    ]
    return fit_maxent(*zip(*data * 20, strict=True))


def test_learns_from_sets_of_answers_and_from_vectors(model):
    chances = model.distributions([instance("x"), instance("y", 1), instance("y", -1)])
    assert [max(each, key=each.get) for each in chances] == ["b", "a", "c"]


def test_only_candidates_get_a_share(model):
    assert model.distributions([instance("x", candidates=["a"])]) == [{"a": 1.0}]


def test_a_stored_model_gives_the_same_answers(model, tmp_path):
    model.save(tmp_path / "model.npz")
    cases = [instance("x"), instance("unseen", 1)]
    assert MaxEnt.load(tmp_path / "model.npz").probabilities(cases) == pytest.approx(
        model.probabilities(cases), abs=0.01
    )


def test_another_format_is_refused(tmp_path):
    np.savez(tmp_path / "model.npz", format=0)
    with pytest.raises(ModelError):
        MaxEnt.load(tmp_path / "model.npz")
