"""Do inline tags enclose the right words?

    python -m benchmarks.inline_tags [--show]

First on sentences written for the purpose (inline_tags.tsv), in which the word order changes:
they are translated as HTML with t5-small, and the words in each tag must match a pattern in full. A tag whose
pattern occurs nowhere in the translation counts as wrong. Then on the human translations and gold word
alignments of XL-WA, with a tag around each content word, noun phrase and pair of content words in turn.
"""

import csv
import html
import re
import sys
from collections import Counter
from pathlib import Path

from benchmarks import corpora
from docweft.api.translating import translate_text
from docweft.document import Code, LanguagePair, Place, Segment, Sentence, Span, Text
from docweft.language.annotation import Annotator
from docweft.pipeline.segments.markup import translated_segments

CONTENT = ("NOUN", "PROPN", "ADJ", "VERB", "ADV", "NUM")


def own_sentences(language, show):
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    page = ""
    for row in rows:
        numbers = iter(range(9))
        tagged = re.sub(r"\[(.*?)\]", lambda m, n=numbers: f'<b id="{next(n)}">{m[1]}</b>', row["source"])
        page += f"<p>{tagged}</p>\n"
    translation = translate_text(page, target_language=language, format="html", engine="google-t5/t5-small")
    counts = Counter()
    for row, line in zip(rows, translation.splitlines(), strict=True):
        plain = html.unescape(re.sub("<.*?>", "", line))
        for number, pattern in enumerate(row[language].split(";;")):
            enclosed = html.unescape(re.search(f'<b id="{number}">(.*?)</b>', line)[1])
            verdict = "right" if re.fullmatch(pattern, enclosed, re.IGNORECASE) else "misplaced"
            if verdict != "right" and not re.search(rf"\b(?:{pattern})", plain, re.IGNORECASE):
                verdict = "worded otherwise"
            counts[verdict] += 1
            if show and verdict != "right":
                print(f"  {verdict}: {row['source']} -> {line}")
    print(f"en-{language}: {counts['right'] / counts.total():.1%} of {counts.total()} tags {dict(counts)}")


def word_spans(sentence):
    return [Span(*word.span()) for word in re.finditer(r"\S+", sentence)]


def gold_alignments():
    sources, targets, golds = corpora.gold_alignments()
    counts = Counter()
    for pair, gold in zip(Annotator(LanguagePair("en", "es")).pairs(sources, targets), golds, strict=True):
        source, target = word_spans(pair.source.text), word_spans(pair.target.text)
        links = [(source[i], target[j]) for i, j in gold]
        content = [token.i for token in pair.source if token.pos_ in CONTENT]
        phrases = {(i, i + 1) for i in content} | {(i, i + 2) for i in content if i + 1 in content}
        for first, last in phrases | {(chunk.start, chunk.end) for chunk in pair.source.noun_chunks}:
            tagged = Span(pair.source[first:last].start_char, pair.source[first:last].end_char)
            words = [there for here, there in links if tagged.overlaps(here)]
            wanted = Span(min(words).start, max(words).end) if words else None
            # Only where the gold translation of the phrase is one unbroken stretch.
            if not wanted or any(
                wanted.overlaps(there) and not tagged.contains(here) for here, there in links
            ):
                continue
            codes = (
                Code("open", Span(tagged.start, tagged.start), 1),
                Code("close", Span(tagged.end, tagged.end), 1),
            )
            segment = Segment(Text(pair.source.text, codes))
            sentence = Sentence.over([Place(segment, Span(0, len(pair.source.text)))])
            text = translated_segments([(sentence, pair)])[segment]
            found = Span(text.codes[0].span.start, text.codes[1].span.start)
            differing = [
                t
                for t in pair.target
                if len({s.overlaps(Span(t.idx, t.idx + len(t))) for s in (found, wanted)}) > 1
            ]
            counts["tags"] += 1
            counts["exact"] += found == wanted
            counts["content"] += not any(token.pos_ in CONTENT for token in differing)
    exact, content = (counts[kind] / counts["tags"] for kind in ("exact", "content"))
    print(f"XL-WA en-es, {counts['tags']} tags: {exact:.1%} exact, {content:.1%} with the same content words")


if __name__ == "__main__":
    for language in ("fr", "de"):
        own_sentences(language, "--show" in sys.argv)
    gold_alignments()
