import pickle

import numpy as np
import pytest

from docweft.errors import ModelError
from docweft.runtime.torch_pickle import load_torch_pickle


@pytest.mark.parametrize("zipped", [True, False])
def test_both_of_pytorchs_formats(tmp_path, zipped):
    torch = pytest.importorskip("torch")
    shared = torch.arange(12.0).reshape(3, 4)
    tensors = torch.nn.Linear(2, 3).state_dict() | {"a": shared, "view": shared[1:].T, "half": shared.half()}
    torch.save(tensors, tmp_path / "model.bin", _use_new_zipfile_serialization=zipped)
    loaded = load_torch_pickle(tmp_path / "model.bin")
    assert loaded.keys() == tensors.keys()
    for name, tensor in tensors.items():
        np.testing.assert_array_equal(loaded[name], tensor.numpy())


def test_anything_but_tensors_is_refused(tmp_path):
    (tmp_path / "model.bin").write_bytes(pickle.dumps(print))
    with pytest.raises(ModelError, match="not a plain tensor"):
        load_torch_pickle(tmp_path / "model.bin")
