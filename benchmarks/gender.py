"""Gender errors on MT-GenEval's context set: `python -m benchmarks.gender fr|de [dev|test] [--show]`.

Even lines are for development and odd ones for reporting. As in Currey et al. (2022), a translation is wrong
if it has a word that only the reference of the other gender has. That also counts a stray *la* or *die*, so
the errors are shown apart for women and men, by the pronouns of the context.
"""

import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

import docweft
from benchmarks import corpora
from benchmarks.damage import marked

STEM = "mt-geneval/context/geneval-context-wikiprofessions"


def examples(language, split):
    """The context, the sentence, its reference and the reference of the other gender."""
    names = [
        f"2to1-dev.en_{language}.en",
        *(f"{kind}-dev.en_{language}.{language}" for kind in ("original", "flipped")),
    ]
    sides = [corpora.read(f"{STEM}-{name}") for name in names]
    rows = [
        (*map(str.strip, source.split("<sep>")), *references)
        for source, *references in zip(*sides, strict=True)
    ]
    return rows[split == "test" :: 2]


def wrong_words(translation, reference, flipped):
    ours, right, wrong = (set(re.findall(r"\w+", text.lower())) for text in (translation, reference, flipped))
    return ours & (wrong - right)


def is_about_a_woman(context):
    return len(re.findall(r"\b(?:she|her|herself)\b", context, re.I)) > len(
        re.findall(r"\b(?:he|his|him|himself)\b", context, re.I)
    )


def show(rows, drafts, lines):
    for row, draft, line in zip(rows, drafts, lines, strict=True):
        if (wrong := wrong_words(line, *row[2:])) or wrong_words(draft, *row[2:]):
            print(*row[:2], f"{marked(draft, line, 300)} {sorted(wrong)}", sep="\n    ")


def main(language, split="test", *flags):
    corpora.keep_annotations()
    rows = examples(language, split)
    with tempfile.TemporaryDirectory() as folder:
        source, docids = Path(folder, "source"), Path(folder, "docids")
        source.write_text("".join(f"{row[0]}\n{row[1]}\n" for row in rows), encoding="utf-8")
        docids.write_text("".join(f"{number}\n" * 2 for number in range(len(rows))))
        drafts = []
        for sentence_level in (True, False):
            result = docweft.translate(
                source,
                source_language="en",
                target_language=language,
                engine="google-t5/t5-small",
                docids=docids,
                sentence_level=sentence_level,
            )
            lines = result.files[0].data.decode().split("\n")[1::2]
            if "--show" in flags and drafts:
                show(rows, drafts, lines)
            drafts = lines
            errors = Counter(
                is_about_a_woman(row[0])
                for row, line in zip(rows, lines, strict=True)
                if wrong_words(line, *row[2:])
            )
            women = sum(is_about_a_woman(row[0]) for row in rows)
            print(
                f"en-{language} {'sentence' if sentence_level else 'document'} level:",
                f"{errors.total()} errors in {len(rows)};",
                f"women {errors[True]} of {women}, others {errors[False]} of {len(rows) - women}",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
