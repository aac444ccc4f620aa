"""Options that several commands take. Each has the name of the API's keyword, and is handed straight on."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import fields
from functools import partial, reduce
from itertools import pairwise
from pathlib import Path
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from click import Choice, UsageError, option

Decorator = Callable[[Any], Any]

flag = partial(option, is_flag=True)
file = partial(option, type=Path, metavar="FILE")


def choice(name: str, choices: str, **settings: Any) -> Decorator:
    return option(*name.split(), type=Choice(choices.split()), **settings)


def listed(name: str, *keyword: str, **settings: Any) -> Decorator:
    """Takes values between commas, and may be repeated."""
    return option(
        name,
        *keyword,
        multiple=True,
        metavar="A,B",
        callback=lambda _, __, values: ",".join(values).replace(",", " ").split(),
        **settings,
    )


def together(*options: Decorator) -> Decorator:
    return lambda command: reduce(lambda done, add: add(done), reversed(options), command)


def fields_of(settings: type, prefix: str = "") -> Decorator:
    """An option for each field of a dataclass, with the field's docstring as its help."""
    [definition] = ast.parse(inspect.getsource(settings)).body
    helps = {
        field.target.id: prefix + after.value.value  # type: ignore[attr-defined, union-attr]
        for field, after in pairwise(definition.body)  # type: ignore[attr-defined]
        if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr)
    }
    return together(
        *(
            option(
                f"--{field.name.replace('_', '-')}",
                default=field.default,
                help=helps.get(field.name),
                **_parsed_as(field.type),
            )
            for field in fields(settings)
        )
    )


def _parsed_as(kind: Any) -> dict[str, Any]:
    if NoneType in get_args(kind):
        kind = get_args(kind)[0]
    if get_origin(kind) is tuple:
        return {"multiple": True, **_parsed_as(get_args(kind)[0])}
    if get_origin(kind) is Literal:
        return {"type": Choice(get_args(kind))}
    return {"is_flag": True} if kind is bool else {"type": kind}


def _once(name: str, keyword: str, **settings: Any) -> Decorator:
    """Click would silently take the last of several."""

    def only(_: object, __: object, codes: tuple[str, ...]) -> str | None:
        if len(set(codes)) > 1:
            raise UsageError(f"{name} is given more than once ({', '.join(codes)}); give one language")
        return next(iter(codes), None)

    if settings.get("default"):
        settings["default"] = [settings["default"]]
    return option(name, keyword, metavar="CODE", multiple=True, callback=only, **settings)


source = partial(_once, "--from", "source_language", help="Source language, such as `en`.")
target = partial(_once, "--to", "target_language", help="Target language, such as `fr` or `pt-BR`.")
targets = partial(listed, "--to", "target_languages")
languages = together(source(), target())
output = partial(option, "-o", "--output", type=Path, help="Write here, not to standard output.")
format = option(
    "--format", metavar="NAME", help="File format; `lines` is one segment a line. Default: by name."
)
encoding = option(
    "--encoding",
    metavar="NAME",
    help="Of the files that are not Unicode, such as `cp1252`. Default: a guess.",
)
reading = together(format, encoding, file("--docids", help="Names each line's document."))
glossary = file("--glossary", help="Terms to hold to: TSV, CSV, XLSX or TBX.")
engine = option(
    "--engine",
    metavar="NAME",
    help="Hub model, model folder, chat server URL, `deepl`, `google`, `azure`, `libretranslate:URL`, "
    "`moses.ini`, Docent XML or `cmd:PROGRAM ARGS`.",
)
model = option("--model", metavar="NAME", help="Which of a chat server's models to use.")
device = choice("--device", "auto cpu cuda", default="auto", help="Where neural models run.")
weights = file("--weights", help="Feature weights from `docweft tune`.")
chains = file("--chains", help="Your coreference chains, in CoNLL-U.")
classifier = file(
    "--classifier", multiple=True, help="Your own, from `train --with`, in place of ours. May be repeated."
)
protect = option(
    "--protect", multiple=True, metavar="REGEX", help="What must be copied as it is. May be repeated."
)
brief = together(
    glossary,
    file("--memory", multiple=True, help="People's earlier translations: TMX, XLIFF or PO. May be repeated."),
    choice("--formality", "formal informal", help="How to address the reader."),
    file("--cast", help="The people in the text, and their genders."),
    chains,
    classifier,
    choice(
        "--genre",
        "instructions public-information news fiction",
        help="Sets which word classes are held to one rendering.",
    ),
)
review = together(
    languages,
    brief,
    reading,
    listed("--rules", help="Levels for rules or kinds, such as `doubled-word=off,end-space=error`."),
    protect,
    listed("--kinds", help="Only these kinds of finding, such as `term,agreement`."),
    choice(
        "--agreement",
        "determiners adjectives all",
        default="all",
        help="What must agree: determiners only, adjectives too, or also participles and verbs.",
    ),
    file("--dismissals", help="Keeps the dismissed findings. Default: TARGET.dismissed.json."),
)
annotation = together(
    file("--source-tags", help="Your tags for the source: CoNLL-U or `word|lemma|tag`."),
    file("--target-tags", help="Your tags for the translation."),
    file("--alignment", help="Your word alignment, as Pharaoh `i-j` links."),
)
workers = together(
    option("--jobs", type=int, help="Work on documents in this many processes."),
    option("--cluster", metavar="ADDRESS", help="Work on documents through this Dask scheduler."),
)
json = flag("--json", help="Print JSON.")
overwrite = flag(
    "--overwrite", help="Replace outputs that docweft did not write, or that were changed since."
)
report = together(file("--report", help="Also write a self-contained HTML report."), overwrite)
