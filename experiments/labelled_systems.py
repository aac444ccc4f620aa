"""Phrase-based systems that differ only in the labels on their source: same text, alignment and weights.

As in the papers, the text is tokenised and in lower case. The weights are Moses's defaults, not tuned.
"""

import docweft
from benchmarks import corpora
from docweft.discourse.labels import SourceText
from docweft.document import LanguagePair
from docweft.engines.phrase import load_phrase_engine
from docweft.engines.phrase.beam.settings import BeamSettings
from docweft.engines.phrase.labels import SEPARATOR
from docweft.engines.phrase.tokenising import detokenise, split_words, tokenise
from docweft.engines.protocol import Request
from docweft.training.aligning import align
from docweft.training.corpus import CorpusBuilder
from docweft.training.settings import TrainingSettings

_LONGEST = 60
_BEAM = BeamSettings(width=30)


def words(text, language):
    return " ".join(split_words(text.lower().replace(SEPARATOR, " "), language))


def fit_for_training(lines, language):
    lengths = (
        [len(words(*side).split()) for side in ((one.source, "en"), (one.target, language))] for one in lines
    )
    return [
        line
        for line, both in zip(lines, lengths, strict=True)
        if 0 < max(both) <= min(_LONGEST, 3 * min(both))
    ]


def tags_of(text: SourceText, labeller):
    """For each sentence, the label of each word's first character."""
    tags = [{} for _ in text.docs]
    for label in labeller(text):
        for index in label.tokens:
            tags[label.sentence][text.docs[label.sentence][index].idx] = label.value
    return tags


def labelled(source, tags):
    tokens = tokenise(source.replace(SEPARATOR, " "), "en")
    return " ".join(
        word + "".join(SEPARATOR + tags[at].replace(".", "-") for at in range(*token.span) if at in tags)
        for token in tokens
        for word in token.text.lower().split()
    )


class Systems:
    """Whatever `folder` holds from an earlier run is used again."""

    def __init__(self, folder, language, lines):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.languages = folder, LanguagePair("en", language)
        self._target = self._written("target", [words(line.target, language) for line in lines])
        self._links = folder / "links.txt"
        if not self._links.exists():
            self._written("links", self._aligned([labelled(line.source, {}) for line in lines]))

    def engine(self, name, sources, labels=None):
        """`labels` is `joined` or `factors`."""
        if not (self.folder / name).exists():
            docweft.train(
                self._written(name, sources),
                self._target,
                source_language="en",
                target_language=self.languages.target,
                output=self.folder / name,
                alignments=[self._links],
                tokenised=True,
                labels=labels,
                order=4,
            )
        return load_phrase_engine(self.folder / name, self.languages).changed(beam=_BEAM)

    def translated(self, engine, sources, name):
        """Detokenised, and with a capital letter to start with."""
        path = self.folder / f"{name}.txt"
        if not path.exists():
            replies = engine.translate([Request(source) for source in sources])
            texts = [detokenise(best.text.split(), self.languages.target) for [best] in replies]
            self._written(name, [text[:1].upper() + text[1:] for text in texts])
        return corpora.read(path)

    def _written(self, name, lines):
        return corpora.write(self.folder / f"{name}.txt", lines)

    def _aligned(self, sources):
        work = self.folder / "aligning"
        work.mkdir(exist_ok=True)
        builder = CorpusBuilder(work, self.languages, TrainingSettings(tokenised=True))
        targets = corpora.read(self._target)
        assert all(builder.add_pairs(list(zip(sources, targets, strict=True))))
        for block in align(builder.finished(), work).blocks():
            ends = block.links[:, 0].searchsorted(block.source.offsets)
            for number in range(len(ends) - 1):
                start = [block.source.offsets[number], block.target.offsets[number]]
                links = block.links[ends[number] : ends[number + 1]] - start
                yield " ".join(f"{i}-{j}" for i, j in links.tolist())


def table(outputs, reference, metrics):
    """Each system's caseless scores, and their p-values against the first, by paired bootstrap."""
    result = docweft.score(outputs, [reference], metrics=metrics, lowercase=True, significance="bootstrap")
    for system in result.systems:
        cells = (
            f"{name} {score:.2f}" + (f" (p = {system.p_values[name]:.3f})" if system.p_values else "")
            for name, score in system.scores.items()
        )
        print(system.name, *cells, sep=" | ", flush=True)
