"""`python -m docweft.training.coreference ../shared/data/gum` rebuilds the model that ships."""

import sys
from pathlib import Path

import numpy as np

from docweft.language import coreference
from docweft.language.coreference.model import FILE, FORMAT
from docweft.training.coreference.fitting import fit
from docweft.training.coreference.gum import read_split

if __name__ == "__main__":
    model = fit(read_split(Path(sys.argv[1]), "train"))
    arrays = {name: array.astype(np.float16) for name, array in vars(model).items()}
    np.savez_compressed(
        Path(coreference.__file__).with_name(FILE), allow_pickle=False, format=FORMAT, **arrays
    )
