"""The correct sentences on which the agreement model is trained, tagged once and kept in a folder."""

import random

from spacy.tokens import DocBin

from benchmarks import corpora
from docweft.language.tagging import tagger

NEWS = ("newstest2008", "newstest2009", "newssyscomb2009")
WORDS = {
    "es": {"europarl-head": 130_000, "tico19": 70_000, "medical": 60_000, "tatoeba-anki": 90_000},
    "fr": {"europarl-2009-2010": 230_000, "tico19": 70_000, "tatoeba": 60_000},
    "de": {"wmt2015-2023": 140_000, "europarl-docs": 50_000, "tatoeba-anki": 40_000},
}


def correct_sentences(language):
    texts = [line for corpus in NEWS for line in corpora.lines(corpus, language)]
    for name, words in WORDS[language].items():
        lines = corpora.read(f"train-en-{language}/{name}.{language}.gz")
        random.Random(1).shuffle(lines)
        while words > 0 and lines:
            texts.append(lines.pop())
            words -= len(texts[-1].split())
    return list(dict.fromkeys(texts))


def tagged(texts, language, store):
    """The texts as documents. `store` is a file of those tagged before, and takes the new ones."""
    pipeline = tagger(language)
    known = (
        {doc.text: doc for doc in DocBin().from_disk(store).get_docs(pipeline.vocab)}
        if store.exists()
        else {}
    )
    if new := [text for text in texts if text not in known]:
        fresh = DocBin(docs=pipeline.pipe(new, batch_size=128, disable=["lemmatizer"]))
        known |= {doc.text: doc for doc in fresh.get_docs(pipeline.vocab)}
        DocBin(docs=(known[text] for text in texts)).to_disk(store)
    return [known[text] for text in texts]


def other_sentences(language):
    """Text for counting word pairs. It leaves out the sentences that the model is trained on."""
    if language == "de":
        return []
    used, texts = set(correct_sentences(language)), []
    for path in sorted((corpora.DATA / f"train-en-{language}").glob(f"*.{language}.gz")):
        if not path.name.startswith("wiki"):  # marked non-commercial
            texts += [line.replace("’", "'") for line in corpora.read(path) if line not in used]
    return texts
