"""Term success on WMT25 terminology, en-de, each line with its own terms: python -m benchmarks.terminology

Success is judged apart from the product's matcher: the term's text is in the output, letter case and an
adjective's ending aside, or its words' dictionary lemmas are. The reference is judged in the same way.
"""

import json
import re
import sys

import sacrebleu
import simplemma

import docweft
from benchmarks import corpora
from docweft.document import LanguagePair
from docweft.engines.loading import load_engine


def lemmas(text):
    return " ".join(simplemma.lemmatize(word, "de").lower() for word in re.findall(r"\w+", text))


def holds(term, translation):
    declined = r"[mnrs]? ".join(map(re.escape, term.lower().split()))
    return bool(re.search(declined, translation.lower())) or lemmas(term) in lemmas(translation)


def main():
    rows = list(map(json.loads, corpora.read("terminology/wmt25/full_data.ende.jsonl")))
    engine = load_engine("google-t5/t5-small", LanguagePair("en", "de"))
    references = [row["de"] for row in rows]

    def translated(row, glossary):
        return docweft.translate_text(
            row["en"], target_language="de", engine=engine, glossary=glossary, format="lines"
        )

    outputs = {
        "reference": references,
        "without terms": [translated(row, None) for row in rows],
        "with terms": [translated(row, row["proper"]) for row in rows],
    }
    for name, lines in outputs.items():
        results = [
            (holds(term, line), row, line)
            for row, line in zip(rows, lines, strict=True)
            for term in row["proper"].values()
        ]
        met = sum(result[0] for result in results)
        chrf = sacrebleu.corpus_chrf(lines, [references]).score
        print(f"{name}: {met} of {len(results)} terms ({met / len(results):.1%}), chrF {chrf:.2f}")
    for is_met, row, line in results:
        if not is_met:
            print("missed:", row["proper"], row["en"], line, sep="\n  ", file=sys.stderr)


if __name__ == "__main__":
    main()
