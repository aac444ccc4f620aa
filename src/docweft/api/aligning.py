"""Making a translation memory from a source and its translation."""

import logging
from dataclasses import dataclass
from pathlib import Path

from docweft.api.inputs import PathName, TextInput, optional_path, path_or_lines
from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats.content import honours_encoding
from docweft.formats.outputs import Outputs
from docweft.formats.tmx import memory_tmx
from docweft.pipeline.pairing.files import Reading, open_files
from docweft.pipeline.pairing.sentences import pair_sentences

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Alignment:
    pairs: list[tuple[str, str]]
    languages: LanguagePair
    unpaired: int
    """Sentences that were left out: without a counterpart, or marked as unconfirmed."""

    @property
    def data(self) -> bytes:
        """As TMX 1.4."""
        return memory_tmx(self.pairs, self.languages)


@honours_encoding
def align(
    source: TextInput,
    target: TextInput | None = None,
    *,
    source_language: str | None = None,
    target_language: str | None = None,
    output: PathName | None = None,
    format: str | None = None,
    encoding: str | None = None,
    docids: PathName | None = None,
    overwrite: bool = False,
) -> Alignment:
    """Pair the sentences of two files or folders, or of one bilingual file. `output` is a TMX file."""
    if output and Path(output).suffix.lower() != ".tmx":
        raise InputError(f"a memory is written as TMX, so {output} must end in .tmx")
    reading = Reading(source_language, target_language, format, optional_path(docids), may_guess=True)
    files = open_files(path_or_lines(source), None if target is None else path_or_lines(target), reading)
    inputs = [path for file in files.files for path in (file.source_path, file.path)]
    outputs = Outputs([output], [*inputs, docids], overwrite=overwrite)
    sentences = [
        one for file in files.files for document in pair_sentences(file, files.languages) for one in document
    ]
    pairs = [
        (one.source.text, one.target.text)
        for one in sentences
        if one.source.text and one.target.text
        if not any(segment.doubt or segment.by_machine for segment, _ in one.target.parts)
    ]
    result = Alignment(pairs, files.languages, len(sentences) - len(pairs))
    for sentence in files.left_out:
        logger.warning("%s", sentence)
    logger.info("%d sentence(s) paired, %d left out", len(pairs), result.unpaired)
    if output:
        outputs.write(output, result.data)
    return result
