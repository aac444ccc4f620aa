"""`docweft contrast`."""

from dataclasses import asdict
from json import dumps
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from docweft.cli import options


def run(
    file: Annotated[Path, Parameter(help="A contrastive set in DiscEvalMT's JSON layout.")],
    /,
    *,
    target_language: Annotated[str, Parameter(name="--to", help="Target language, such as `fr`.")],
    source_language: options.Source = None,
    engine: options.Engine = None,
    sentence_level: Annotated[bool, Parameter(help="Score the last sentence alone: the baseline.")] = False,
    weights: Annotated[Path | None, Parameter(help="Feature weights from `docweft tune`.")] = None,
    device: options.Device = "auto",
    json: options.Json = False,
) -> int:
    """Measure how often the right translation of a contrastive pair scores higher."""
    from docweft.api.contrasting import contrast

    result = contrast(
        file,
        target_language=target_language,
        source_language=source_language or "en",
        engine=engine,
        sentence_level=sentence_level,
        weights=weights,
        device=device,
    )
    if json:
        print(dumps(asdict(result), indent=2))
        return 0
    low, high = result.interval
    print(f"{result.accuracy:.1%} of {result.examples} right (95% interval {low:.1%} to {high:.1%})")
    for category, accuracy in result.categories.items():
        print(f"  {category}: {accuracy:.1%}")
    return 0
