"""`docweft contrast`."""

from dataclasses import asdict
from json import dumps
from pathlib import Path
from typing import Any

from click import argument, command

import docweft
from docweft.cli import options


@command()
@argument("file", type=Path)
@options.target(required=True)
@options.source(default="en")
@options.engine
@options.model
@options.flag("--sentence-level", help="Score the last sentence alone: the baseline.")
@options.encoding
@options.weights
@options.device
@options.json
def run(json: bool, **keywords: Any) -> int:
    """Run a contrastive test set through the document model.

    Measures how often the right translation of a pair scores higher. FILE has DiscEvalMT's JSON layout.
    """
    result = docweft.contrast(**keywords)
    if json:
        print(dumps(asdict(result), indent=2))
        return 0
    low, high = result.interval
    print(f"{result.accuracy:.1%} of {result.examples} right (95% interval {low:.1%} to {high:.1%})")
    for category, accuracy in result.categories.items():
        print(f"  {category}: {accuracy:.1%}")
    return 0
