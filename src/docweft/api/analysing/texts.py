"""Reads a source with its translations, segment by segment, for any study."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike

from docweft.api.inputs import PathName, TextInput
from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats.outputs import Outputs
from docweft.language.codes import language_pair
from docweft.language.identifying import refuse_swapped
from docweft.metrics.corpus import Corpus
from docweft.metrics.reading import Reader

Translations = Mapping[str, TextInput] | Sequence[TextInput]
REFERENCE = "reference"


def read_texts(
    source: TextInput,
    translations: Translations,
    reference: TextInput | None,
    reader: Reader,
    docids: PathName | None = None,
) -> tuple[Corpus, LanguagePair]:
    """The reference, if there is one, is the corpus's first system."""
    named = named_texts(translations, "translation")
    if reference is not None and REFERENCE in named:
        raise InputError(f"a translation beside the reference cannot be called {REFERENCE!r}")
    references = [reference] if reference is not None and named else []
    if reference is not None and not named:
        named = {REFERENCE: reference}
    if not named:
        raise InputError("give a translation, or a reference with --ref")
    corpus = reader.corpus({name: [text] for name, text in named.items()}, references, source, docids)
    source_locale, target_locale = corpus.locales
    if not target_locale:
        raise InputError("name the translation's language with --to")
    first = {REFERENCE: corpus.references[:1]} if references else {}
    languages = language_pair(source_locale or "en", target_locale)
    for [lines] in (first | corpus.systems).values():
        refuse_swapped(corpus.source or (), lines, languages)
    return replace(corpus, systems=first | corpus.systems), languages


def report_output(
    report: PathName | None, overwrite: bool, translations: Translations, *others: TextInput | None
) -> Outputs:
    inputs = [*named_texts(translations, "translation").values(), *others]
    return Outputs([report], inputs, overwrite=overwrite)


def named_texts(texts: Translations, role: str) -> dict[str, TextInput]:
    """A file goes by its path, and a list of segments by its role and number."""
    if isinstance(texts, Mapping):
        return dict(texts)
    named: dict[str, TextInput] = {}
    for number, text in enumerate([texts] if isinstance(texts, str | PathLike) else texts, 1):
        name = str(text) if isinstance(text, str | PathLike) else f"{role} {number}"
        named[f"{name} ({number})" if name in named else name] = text
    return named
