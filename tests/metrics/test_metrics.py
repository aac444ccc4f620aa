"""Each metric against an independent implementation."""

from types import SimpleNamespace

import numpy as np
import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st
from nltk.translate.meteor_score import meteor_score
from nltk.translate.nist_score import corpus_nist
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from docweft.errors import InputError
from docweft.metrics.catalogue import METRICS, load_metric
from docweft.metrics.references import References
from docweft.metrics.tokenizer import Tokenizer

SACREBLEU = {"bleu": sacrebleu.BLEU, "chrf": sacrebleu.CHRF, "ter": sacrebleu.TER}
WORDS = ["la", "La", "casa", "roja,", "él", "3.5", "1-2", "(sí)", "&amp;", "...", "😀", "中文", "\u00a0"]
lines = st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join)
# A hypothesis and its references, each with the same number of segments.
corpora = st.integers(1, 4).flatmap(
    lambda size: st.lists(st.lists(lines, min_size=size, max_size=size), min_size=2, max_size=4)
)


def score(name, hypotheses, references, **settings):
    metric = load_metric(name, References(references, **settings))
    return metric.score(metric.statistics(hypotheses).sum(axis=0))


def words(line):
    return Tokenizer13a()(line).split()


def nltk_meteor(hypothesis, references):
    exact = {"stemmer": SimpleNamespace(stem=str), "wordnet": SimpleNamespace(synsets=lambda word: [])}
    return 100 * meteor_score(map(words, references), words(hypothesis), **exact)


def google_rouge(hypothesis, references):
    scorer = RougeScorer(["rougeL"], tokenizer=SimpleNamespace(tokenize=lambda line: words(line.lower())))
    return 100 * scorer.score_multi(references, hypothesis)["rougeL"].fmeasure


@pytest.mark.parametrize("name", SACREBLEU)
@given(corpora)
def test_values_and_signatures_are_sacrebleus(name, corpus):
    hypotheses, *references = corpus
    peer = SACREBLEU[name]()
    assert score(name, hypotheses, references) == pytest.approx(
        peer.corpus_score(hypotheses, references).score, abs=1e-9
    )
    assert load_metric(name, References(references)).settings() in str(peer.get_signature())


@pytest.mark.parametrize("tokenizer", ["13a", "intl", "char", "none", "zh"])
def test_tokenizers_and_lowercasing(tokenizer):
    hypotheses, references = ["«La Casa», 中文 de 3.5 m² es roja."], [["«la casa» 中 de 3.5 m es roja."]]
    peer = sacrebleu.BLEU(tokenize=tokenizer, lowercase=True).corpus_score(hypotheses, references)
    ours = score("bleu", hypotheses, references, tokenizer=tokenizer, lowercase=True)
    assert ours == pytest.approx(peer.score)


def test_chinese_gets_its_own_tokenizer():
    assert Tokenizer(None, "zh")("中文 ok") == ["中", "文", "ok"]


@pytest.mark.parametrize(("name", "peer"), [("meteor", nltk_meteor), ("rouge_l", google_rouge)])
@given(corpora)
def test_segment_means(name, peer, corpus):
    filled = [texts for texts in zip(*corpus, strict=True) if "".join(texts).strip()]
    expected = np.mean([peer(hypothesis, rest) for hypothesis, *rest in filled] or [0])
    assert score(name, corpus[0], corpus[1:]) == pytest.approx(expected)


@given(st.lists(st.tuples(lines, lines), max_size=4))
def test_nist_is_nltks_with_one_reference(pairs):
    # NLTK divides by zero unless there is a 5-gram.
    hypotheses, references = zip(*pairs, ("la casa es muy roja", "la casa es roja"), strict=True)
    expected = corpus_nist([[words(line)] for line in references], list(map(words, hypotheses)))
    assert score("nist", hypotheses, [references]) == pytest.approx(expected)


def test_nist_pools_several_references():
    # Each word is one of four (2 bits) and comes from another reference; no bigram matches.
    assert score("nist", ["a d"], [["a b"], ["c d"]]) == pytest.approx(2)


@pytest.mark.parametrize("name", METRICS)
def test_many_hypotheses_for_chosen_segments(name):
    metric = load_metric(name, References([["la casa es roja", "el perro duerme en casa"]]))
    first, second = metric.statistics(["la casa roja", "el perro duerme"])
    rows = metric.statistics(["el perro duerme", "la casa roja"] * 300, [1, 0] * 300)
    assert (rows == np.tile([second, first], (300, 1))).all()
    assert metric.score(rows.reshape(300, 2, -1))[7, 1] == pytest.approx(metric.score(first))


@pytest.mark.parametrize("name", SACREBLEU)
def test_real_output_against_two_references(name, shared):
    paths = ["systems/en-de/Occiglot.txt", "wmt24.de", "wmt24.de-refB"]
    hypotheses, *references = (
        (shared / "data/wmt24" / path).read_text("utf-8").split("\n")[:24] for path in paths
    )
    expected = SACREBLEU[name]().corpus_score(hypotheses, references).score
    assert score(name, hypotheses, references) == pytest.approx(expected, abs=1e-9)


def test_references_must_be_equally_long():
    with pytest.raises(InputError, match="same number of segments"):
        References([["a"], ["a", "b"]])
