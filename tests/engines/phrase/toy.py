"""A small English-Spanish model, written out in Moses's and Docent's formats."""

from docweft.document import LanguagePair

LANGUAGES = LanguagePair("en", "es")

ENTRIES = [
    ("the", "el", 0.5, "0-0"),
    ("the", "la", 0.4, "0-0"),
    ("red", "rojo", 0.6, "0-0"),
    ("red", "roja", 0.4, "0-0"),
    ("house", "casa", 0.7, "0-0"),
    ("house", "cámara", 0.3, "0-0"),
    ("houses", "casas", 0.7, "0-0"),
    ("houses", "cámaras", 0.3, "0-0"),
    ("the house", "la casa", 0.5, "0-0 1-1"),
    ("desk", "escritorio", 0.5, "0-0"),
    ("desk", "mesa", 0.45, "0-0"),
    ("is", "es", 1, "0-0"),
    ("very", "muy", 1, "0-0"),
    ("big", "grande", 1, "0-0"),
    ("my", "mi", 1, "0-0"),
    ("one", "una", 1, "0-0"),
    (".", ".", 1, "0-0"),
]
BIGRAMS = ["<s> la", "la casa", "casa roja", "roja es", "es grande", "grande .", ". </s>", "una mesa"]

MOSES_INI = """
# A comment.
[input-factors]
0
[mapping]
0 T 0
[distortion-limit]
3
[feature]
UnknownWordPenalty
WordPenalty
PhrasePenalty
PhraseDictionaryMemory name=TM num-features=2 path=table input-factor=0 output-factor=0
Distortion
KENLM name=LM factor=0 path=lm.arpa order=2
[weight]
UnknownWordPenalty0= 1
WordPenalty0= -1
PhrasePenalty0= 0.2
TM= 0.2 0.3
Distortion0= 0.1
LM= 0.5
"""

DOCENT_XML = """<docent>
<random>7</random>
<state-generator>
  <initial-state type="monotonic"/>
  <operation type="change-phrase-translation" weight=".6"/>
  <operation type="swap-phrases" weight=".2"><p name="swap-distance-decay">.5</p></operation>
  <operation type="resegment" weight=".2"><p name="phrase-resegmentation-decay">.1</p></operation>
</state-generator>
<search algorithm="simulated-annealing">
  <p name="max-steps">5000</p><p name="schedule">hill-climbing</p>
</search>
<models>
  <model type="geometric-distortion-model" id="d"><p name="distortion-limit">3</p></model>
  <model type="ngram-model" id="lm"><p name="lm-file">lm.arpa</p></model>
  <model type="phrase-table" id="tm"><p name="file">table</p><p name="nscores">2</p></model>
</models>
<weights>
  <weight model="d" score="0">0.1</weight><weight model="d" score="1">1e30</weight>
  <weight model="lm">0.5</weight>
  <weight model="tm" score="0">0.2</weight><weight model="tm" score="1">0.3</weight>
</weights>
</docent>
"""


def write_toy(folder, configuration=MOSES_INI, *replacements):
    """Writes the model and a configuration, in which each `old` is replaced by its `new`; gives its path."""
    words = sorted({word for _, target, _, _ in ENTRIES for word in target.split()})
    unigrams = ["-3\t<unk>\t0", "0\t<s>\t-0.1", "-1\t</s>\t0", *(f"-1.5\t{word}\t-0.1" for word in words)]
    arpa = ["\\data\\", f"ngram 1={len(unigrams)}", f"ngram 2={len(BIGRAMS)}", "", "\\1-grams:", *unigrams]
    arpa += ["", "\\2-grams:", *(f"-0.6\t{bigram}" for bigram in BIGRAMS), "", "\\end\\", ""]
    for old, new in replacements:
        assert old in configuration
        configuration = configuration.replace(old, new)
    name = "docent.xml" if "<docent>" in configuration else "moses.ini"
    files = {
        "table": "".join(f"{f} ||| {e} ||| {p} {p} ||| {links}\n" for f, e, p, links in ENTRIES),
        "reordering": "".join(f"{f} ||| {e} ||| 0.9 0.01 0.09 0.8 0.02 0.18\n" for f, e, _, _ in ENTRIES),
        "lm.arpa": "\n".join(arpa),
        name: configuration,
    }
    for file, text in files.items():
        (folder / file).write_text(text, encoding="utf-8")
    return folder / name
