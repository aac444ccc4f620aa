"""Rebuilds the pieces that t5-small may write in French and in German: python -m experiments.t5_shortlists

A piece is kept if it occurs three times in the text below, spells a word of simplemma's dictionary, or is
short or no word at all. The text is Europarl (Koehn 2005), Tatoeba, TICO-19 and WMT news.
"""

from collections import Counter
from importlib.resources import files

from sentencepiece import SentencePieceProcessor
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from benchmarks import corpora
from docweft.engines.neural.conversion import converted

TEXTS = {"fr": ["europarl-2009-2010", "tatoeba", "tico19"], "de": ["europarl-docs", "wmt2015-2023"]}


def kept_pieces(pieces, language):
    lines = [line for year in (2008, 2009) for line in corpora.lines(f"newstest{year}", language)]
    for name in TEXTS[language]:
        lines += corpora.read(f"train-en-{language}/{name}.{language}.gz")
    counts = Counter(piece for line in pieces.encode(lines) for piece in line)
    words = list(DefaultDictionaryFactory().get_dictionary(language))
    words += [f"l'{word}" for word in words if language == "fr" and word[0] in "aeéhiou"]
    kept = {piece for word in pieces.encode(words) for piece in word}
    kept |= {piece for piece, count in counts.items() if count >= 3}
    spellings = (pieces.id_to_piece(piece).strip("▁") for piece in range(len(pieces)))
    return kept | {piece for piece, text in enumerate(spellings) if len(text) <= 2 or not text.isalpha()}


if __name__ == "__main__":
    model = SentencePieceProcessor(model_file=str(converted("google-t5/t5-small")[1] / "spiece.model"))
    for code in TEXTS:
        chosen = kept_pieces(model, code)
        path = files("docweft.engines.neural") / "shortlists" / f"t5-small.{code}.bits"
        path.write_bytes(sum(1 << piece for piece in chosen).to_bytes(len(model) // 8, "little"))
        print(code, len(chosen), "of", len(model))
