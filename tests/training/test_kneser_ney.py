import random
from collections import Counter

import pytest

from docweft.engines.phrase.arpa import SPECIAL_WORDS
from docweft.engines.phrase.vocabulary import GrowingVocabulary
from docweft.training import spilling
from docweft.training.corpus import Sentences
from docweft.training.kneser_ney import estimate

DRAW = random.Random(0)
TEXT = [[f"w{int(DRAW.paretovariate(0.7))}" for _ in range(DRAW.randint(1, 9))] for _ in range(400)]


def estimated(folder, text, order, prune):
    """The model's words, and its probability function."""
    sentences, vocabulary = Sentences(folder / "text"), GrowingVocabulary(SPECIAL_WORDS)
    sentences.append(text, vocabulary)
    words, listed = list(vocabulary), {}
    for each in estimate([sentences], vocabulary.frozen(), order, prune, folder).orders:
        for row, probability, backoff in zip(*(column.tolist() for column in each), strict=True):
            listed[tuple(words[word] for word in row)] = 10**probability, 10**backoff

    def probability(ngram):
        return (
            listed[ngram][0]
            if ngram in listed
            else listed.get(ngram[:-1], (0, 1))[1] * probability(ngram[1:])
        )

    return [word for word in words if word != "<s>"], probability


def textbook(text, order, words):
    padded = [("<s>", *sentence, "</s>") for sentence in text]
    seen = Counter(s[i : i + n] for s in padded for n in range(1, order + 1) for i in range(len(s) - n + 1))
    counts = Counter(ngram[1:] for ngram in seen if len(ngram) > 1)
    counts.update({g: c for g, c in seen.items() if len(g) == order or (g[0] == "<s>" and len(g) > 1)})
    often = Counter((len(ngram), count) for ngram, count in counts.items())

    def discount(n, count):
        k, y = min(count, 3), often[n, 1] / (often[n, 1] + 2 * often[n, 2])
        return k and k - (k + 1) * y * often[n, k + 1] / often[n, k]

    def probability(ngram):
        lower = probability(ngram[1:]) if len(ngram) > 1 else 1 / len(words)
        rivals = [counts[(*ngram[:-1], word)] for word in words]
        freed = sum(discount(len(ngram), count) for count in rivals)
        own = counts[ngram] - discount(len(ngram), counts[ngram])
        return (own + freed * lower) / sum(rivals) if any(rivals) else lower

    return probability


@pytest.mark.parametrize("bucket_rows", [10**6, 200])
def test_equals_the_textbook_formula(tmp_path, monkeypatch, bucket_rows):
    monkeypatch.setattr(spilling, "BUCKET_ROWS", bucket_rows)
    words, probability = estimated(tmp_path, TEXT, 3, 0)
    expected = textbook(TEXT, 3, words)
    for context in [("<s>",), ("<s>", "w1"), ("w1", "w1"), ("w2", "w3"), ("<unk>", "w2")]:
        for word in words[:12]:
            assert probability((*context, word)) == pytest.approx(expected((*context, word)), rel=1e-4)


@pytest.mark.parametrize("text", [TEXT, [["w1"]], [["w1", "w2"]] * 3])
@pytest.mark.parametrize(("order", "prune"), [(2, 0), (5, 0), (5, 1), (4, 3)])
def test_probabilities_sum_to_one(tmp_path, text, order, prune):
    words, probability = estimated(tmp_path, text, order, prune)
    for sentence in text[:10]:
        for end in range(len(sentence) + 1):
            context = ("<s>", *sentence[:end])[1 - order :]
            assert sum(probability((*context, word)) for word in words) == pytest.approx(1, abs=1e-4)
