"""Word alignment against the XL-WA English-Spanish gold links: python -m benchmarks.alignment"""

from benchmarks import corpora
from docweft.language.alignment import align_words
from docweft.language.embedding import embedder


def precision_and_recall():
    sources, targets, links = corpora.gold_alignments()
    vectors = [embedder().embed([sentence.split() for sentence in side]) for side in (sources, targets)]
    gold = {(n, *link) for n, line in enumerate(links) for link in line}
    found = {(n, *link) for n, pair in enumerate(zip(*vectors, strict=True)) for link in align_words(*pair)}
    return len(gold & found) / len(found), len(gold & found) / len(gold)


if __name__ == "__main__":
    precision, recall = precision_and_recall()
    print(f"precision {precision:.3f}, recall {recall:.3f}, F1 {2 / (1 / precision + 1 / recall):.3f}")
