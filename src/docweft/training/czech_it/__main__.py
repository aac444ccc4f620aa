"""`python -m docweft.training.czech_it ../shared/data` rebuilds the classifier that ships."""

import json
import sys
from pathlib import Path

from docweft.discourse.it import labelling
from docweft.training.czech_it.corpus import TRAINING_SETS, read_examples
from docweft.training.czech_it.fitting import fit

if __name__ == "__main__":
    model = fit(read_examples(Path(sys.argv[1]), TRAINING_SETS))
    text = json.dumps(model, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    Path(labelling.__file__).with_name(labelling.FILE).write_text(text, encoding="utf-8")
