"""Options that several commands take."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

Source = Annotated[str | None, Parameter(name="--from", help="Source language, such as `en`.")]
Target = Annotated[str | None, Parameter(name="--to", help="Target language, such as `fr`.")]
Output = Annotated[
    Path | None, Parameter(name=["--output", "-o"], help="Write here, not to standard output.")
]
Format = Annotated[
    str | None,
    Parameter(name="--format", help="File format; `lines` is one segment a line. Default: by file name."),
]
Docids = Annotated[Path | None, Parameter(name="--docids", help="File that names each line's document.")]
Glossary = Annotated[
    Path | None, Parameter(name="--glossary", help="Terms to hold to: TSV, CSV, XLSX or TBX.")
]
Engine = Annotated[
    str | None,
    Parameter(
        name="--engine",
        help="Hub model, model folder, `moses.ini`, Docent XML, chat server URL or `cmd:PROGRAM ARGS`.",
    ),
]
Model = Annotated[str | None, Parameter(name="--model", help="Which of a chat server's models to use.")]
Device = Annotated[
    Literal["auto", "cpu", "cuda"], Parameter(name="--device", help="Where neural models run.")
]
Formality = Annotated[Literal["formal", "informal"] | None, Parameter(help="How to address the reader.")]
Cast = Annotated[Path | None, Parameter(help="The people in the text, and their genders.")]
Chains = Annotated[Path | None, Parameter(help="Your coreference chains, in CoNLL-U.")]
Genre = Annotated[
    Literal["instructions", "public-information", "news", "fiction"] | None,
    Parameter(help="Sets which word classes are held to one rendering."),
]
Jobs = Annotated[int | None, Parameter(help="Work on documents in this many processes.")]
Cluster = Annotated[
    str | None, Parameter(help="Work on documents through the Dask scheduler at this address.")
]
Json = Annotated[bool, Parameter(name="--json", help="Print JSON.")]
Report = Annotated[Path | None, Parameter(name="--report", help="Also write a self-contained HTML report.")]
