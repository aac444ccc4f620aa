"""Translates and scores with a converted model."""

import logging
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from unicodedata import category, is_normalized

import ctranslate2

from docweft.document import LanguagePair
from docweft.engines.neural.conversion import converted
from docweft.engines.neural.shortlists import shortlist_path
from docweft.engines.neural.spelling import GAP, Speller
from docweft.engines.protocol import Ability, Candidate, Request, Score
from docweft.errors import EngineError, ModelError
from docweft.runtime import heap, progress
from docweft.runtime.batching import batches_by_length
from docweft.runtime.hardware import placement

logger = logging.getLogger(__name__)


# A batch's tokens times its beam.
_BATCH_TOKENS = {"cpu": 3072, "cuda": 16384}
_LARGEST_STATE = 14_000_000
"""Of a batch on the CPU, in tokens times the decoder's layers and width: about 400 MB for each core."""
# Scoring holds a row of the whole vocabulary for each token, which should stay in the cache.
_SCORING_TOKENS = {"cpu": 224, "cuda": 2048}


class _Beam(NamedTuple):
    size: int
    length_penalty: float


_WIDE = _Beam(4, 1.0)
_NARROW = _Beam(2, 2.5)
"""It tends to end too soon, so it prefers the longer of its translations."""
_NARROW_FROM = 13
"""In pieces of source text. A narrow beam spoils headings and short commands, and saves little on them."""


class NeuralEngine:
    abilities = frozenset({Ability.SCORE, Ability.N_BEST, Ability.PREFIX})

    def __init__(self, model: str, languages: LanguagePair, device: str = "auto") -> None:
        self.name = model
        family, folder = converted(model)
        self._family = family(model, folder, languages)
        self._speller = Speller(self._family.can_read, self._family.can_write, languages.target)
        lists = shortlist_path(folder, languages.target), shortlist_path(folder)
        self._shortlist = next(filter(Path.is_file, lists), None)
        self._narrow_from = len(self._family.source_tokens("")) + _NARROW_FROM
        self._translator = self._loaded(folder, device)
        self._batch_tokens = _BATCH_TOKENS[self._translator.device]
        if self._translator.device == "cpu":
            self._batch_tokens = min(self._batch_tokens, _LARGEST_STATE // self._family.decoder_size)
        decoding = (
            _WIDE,
            _NARROW,
            _NARROW_FROM,
            self._batch_tokens,
            self._shortlist and self._shortlist.stat().st_size,
        )
        self.fingerprint = f"{folder.name} {decoding} {self._translator.device}"

    def _loaded(self, folder: Path, device: str) -> ctranslate2.Translator:
        where = placement(device)
        try:
            with self._with_shortlist(folder) as view:
                translator = ctranslate2.Translator(str(view), **where)
            if where["device"] == "cuda":
                # CUDA's libraries are looked for only when they are first needed.
                translator.translate_batch([self._family.source_tokens("a")], max_decoding_length=1)
        except (RuntimeError, ValueError) as error:
            if device == "auto" and where["device"] == "cuda":
                logger.warning("using the CPU, because the GPU cannot be used: %s", error)
                return self._loaded(folder, "cpu")
            raise ModelError(f"cannot run {self.name} on {where['device']}: {error}") from error
        return translator

    @contextmanager
    def _with_shortlist(self, folder: Path) -> Iterator[Path]:
        """A folder has room for one. Loaded from bytes instead, a model would stay in memory twice."""
        if not self._shortlist or self._shortlist == shortlist_path(folder):
            yield folder
            return
        with TemporaryDirectory() as view:
            names = ("model.bin", "config.json", "shared_vocabulary.json")
            for name, path in (
                {name: folder / name for name in names} | {"vmap.txt": self._shortlist}
            ).items():
                try:
                    Path(view, name).symlink_to(path.resolve())
                except OSError:  # as on Windows
                    shutil.copyfile(path, Path(view, name))
            yield Path(view)

    def can_copy(self, text: str) -> bool:
        plain = self._speller.readable(text)
        # Tokenisers flatten m² to m2 and ™ to TM.
        if any(category(one) in ("No", "Nl", "So", "Lm") and not is_normalized("NFKC", one) for one in text):
            return False
        return self._family.can_read(plain) and self._family.can_write(plain)

    def translate(self, requests: Sequence[Request], n_best: int = 1) -> list[list[Candidate]]:
        family = self._family
        sources = [self._source_tokens(request) for request in requests]
        prefixes = [[*family.target_start, *family.target_tokens(request.prefix)] for request in requests]
        beams = [_NARROW if len(source) >= self._narrow_from else _WIDE for source in sources]

        def run_batch(batch: list[int]) -> list[Any]:
            longest = max(max(len(sources[i]) * 5 // 2, len(prefixes[i]) + len(sources[i])) for i in batch)
            return self._translator.translate_batch(
                [sources[i] for i in batch],
                [prefixes[i] or None for i in batch],
                beam_size=max(beams[batch[0]].size, n_best),
                num_hypotheses=n_best,
                length_penalty=beams[batch[0]].length_penalty,
                max_input_length=0,
                max_decoding_length=min(longest + 10, family.longest - 1),
                # CTranslate2 looks a prefix up in the shortlists of earlier batches, and forces wrong words.
                use_vmap=self._shortlist is not None and not any(prefixes[i] for i in batch),
                return_end_token=True,
                return_scores=True,
            )

        batches = []
        for beam in sorted(set(beams)):
            lengths = {index: len(source) for index, source in enumerate(sources) if beams[index] == beam}
            batches += self._batches(lengths, self._batch_tokens // max(beam.size, n_best))
        results = self._run("Translating", run_batch, batches, len(requests))
        return [
            [
                self._candidate(request, tokens, score * len(tokens) ** beam.length_penalty)
                for tokens, score in zip(result.hypotheses, result.scores, strict=True)
            ]
            if result
            else [Candidate("", complete=False)]
            for request, beam, result in zip(requests, beams, results, strict=True)
        ]

    def score(self, requests: Sequence[Request], translations: Sequence[str]) -> list[Score]:
        family = self._family
        sources = [self._source_tokens(request) for request in requests]
        targets = [
            [*family.target_start, *self._written_tokens(text, request.text)]
            for request, text in zip(requests, translations, strict=True)
        ]

        def run_batch(batch: list[int]) -> list[Any]:
            return self._translator.score_batch(
                [sources[i] for i in batch],
                [targets[i] for i in batch],
                max_input_length=0,
            )

        lengths = {index: max(len(sources[index]), len(target) + 1) for index, target in enumerate(targets)}
        batches = self._batches(lengths, _SCORING_TOKENS[self._translator.device])
        results = self._run("Scoring", run_batch, batches, len(requests))
        scored = [result.log_probs[len(family.target_start) :] if result else [-1e9] for result in results]
        return [Score(sum(log_probabilities), len(log_probabilities)) for log_probabilities in scored]

    def _source_tokens(self, request: Request) -> list[str]:
        return self._family.source_tokens(self._speller.readable(request.text))

    def _written_tokens(self, translation: str, source: str) -> list[str]:
        """The tokens that the model would have written, with names spelled as it read them."""
        for word in () if source.isascii() else source.split():
            if word[0].isupper():
                translation = translation.replace(word, self._speller.readable(word))
        return self._family.target_tokens(translation)

    def _batches(self, lengths: Mapping[int, int], tokens: int) -> list[list[int]]:
        """Of the inputs, by index, that are no longer than the model can take."""
        fitting = [index for index, length in lengths.items() if length < self._family.longest]
        batches = batches_by_length([lengths[index] for index in fitting], tokens)
        return [[fitting[position] for position in batch] for batch in batches]

    def _run(
        self, task: str, run_batch: Callable[[list[int]], list[Any]], batches: list[list[int]], inputs: int
    ) -> list[Any]:
        """Each input's result, or None for one that is in no batch."""
        results: list[Any] = [None] * inputs
        done = 0
        threads = ThreadPoolExecutor(max(self._translator.num_translators, 2))
        try:
            for batch, replies in zip(batches, threads.map(run_batch, batches), strict=True):
                progress.report(task, done, inputs)
                for index, reply in zip(batch, replies, strict=True):
                    results[index] = reply
                done += len(batch)
        except RuntimeError as error:
            hint = "; --device cpu avoids the GPU" if self._translator.device == "cuda" else ""
            raise EngineError(f"{self.name} failed: {error}{hint}") from error
        finally:
            threads.shutdown(cancel_futures=True)
        if len(batches) > 2:
            heap.give_back()  # or each of its threads keeps the memory of its largest batch
        progress.report(task, done, done)
        return results

    def _candidate(self, request: Request, tokens: list[str], log_probability: float) -> Candidate:
        family = self._family
        ended = tokens[-1:] == [family.end]
        words = tokens[len(family.target_start) : -1 if ended else None]
        text = "".join(GAP if token == family.unknown else token for token in words).replace("▁", " ")
        text = self._speller.respelled(" ".join(text.split()), request.text)
        # Forced tokens score zero, and a model may spell a word in other pieces than the tokeniser does.
        is_free = not request.prefix and not family.target_start and words == family.target_tokens(text)
        score = Score(log_probability, len(tokens))
        return Candidate(text.replace(GAP, ""), ended and GAP not in text, score if is_free else None)
