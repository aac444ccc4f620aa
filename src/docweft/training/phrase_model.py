"""The steps from parallel text to a model folder."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import compress
from pathlib import Path

from docweft.document import LanguagePair
from docweft.engines.phrase.folder import FolderWriter
from docweft.engines.phrase.text import TextProcessor
from docweft.engines.phrase.text_files import blocks
from docweft.errors import InputError
from docweft.training.aligning import align, check_links
from docweft.training.corpus import Corpus, CorpusBuilder
from docweft.training.kneser_ney import estimate
from docweft.training.phrase_scores import PhraseScorer
from docweft.training.reading import stream_corpus, stream_lines
from docweft.training.settings import TrainingSettings

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class TrainingData:
    languages: LanguagePair
    corpora: Sequence[tuple[Path, ...]]
    """A TMX file; or a source and a target file, and perhaps their word alignments."""
    monolingual: Sequence[Path] = ()

    @property
    def is_aligned(self) -> bool:
        return all(len(files) == 3 for files in self.corpora)


@dataclass(frozen=True)
class TrainingSummary:
    sentence_pairs: int
    left_out: int
    """Pairs that were empty, too long or too unequal in length to align."""
    source_words: int
    target_words: int
    phrase_pairs: int
    ngrams: list[int]


def build_model(data: TrainingData, settings: TrainingSettings, folder: Path, work: Path) -> TrainingSummary:
    """Fill `folder`, with `work` for the files in between. Both exist and are empty."""
    corpus = _read(data, settings, work)
    logger.info(
        f"read {len(corpus.source):,} sentence pairs; left out {corpus.left_out:,} empty, long or uneven ones"
    )
    aligned = align(corpus, work, work / "given-links" if data.is_aligned else None)
    writer, phrase_pairs = FolderWriter(folder), 0
    for part in PhraseScorer(aligned, work, settings).table_parts():
        writer.append_table(part)
        phrase_pairs += len(part.scores)
    if not phrase_pairs:
        raise InputError("the word alignments hold no phrase pair")
    texts = corpus.target, corpus.monolingual
    language_model = estimate(texts, corpus.target_vocabulary, settings.order, settings.prune, work)
    writer.write_language_model(language_model)
    summary = TrainingSummary(
        len(corpus.source),
        corpus.left_out,
        corpus.source.words.length,
        corpus.target.words.length,
        phrase_pairs,
        [len(order.words) for order in language_model.orders],
    )
    text = TextProcessor(data.languages, corpus.source_truecaser, settings.labels, settings.tokenised)
    writer.finish(text, settings.max_phrase_length, len(summary.ngrams), asdict(settings) | asdict(summary))
    return summary


def _read(data: TrainingData, settings: TrainingSettings, work: Path) -> Corpus:
    builder = CorpusBuilder(work, data.languages, settings)
    with (work / "given-links").open("w", encoding="utf-8") as links:
        for files in data.corpora:
            for pairs in blocks(stream_corpus(files, data.languages)):
                fit = builder.add_pairs(pairs)
                if data.is_aligned:
                    links.writelines(check_links(pair[2]) + "\n" for pair in compress(pairs, fit))
    for path in data.monolingual:
        for lines in blocks(stream_lines(path)):
            builder.add_monolingual(lines)
    return builder.finished()
