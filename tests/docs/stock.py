"""The files that the manual's examples name. A new example that reads another file needs its name here."""

import gzip
import json
import shutil
from pathlib import Path

from tests.engines.phrase import toy
from tests.formats import samples

ROOT = Path(__file__).resolve().parents[2]
TEXT = """
The shop opens at nine. | Le magasin ouvre à neuf heures. | La tienda abre a las nueve.
The shop sells a red table. | Le magasin vend une table rouge. | La tienda vende una mesa roja.
It is heavy, but it is cheap. | Elle est lourde, mais elle est bon marché. | Es pesada, pero es barata.
I left because the shop closed. | Je suis parti car la boutique a fermé. | Me fui porque el comercio cerró.
The house is red. | La maison est rouge. | La casa es roja.
The house has a garden. | La maison a un jardin. | La casa tiene un jardín.
Our dog sleeps in the garden. | Notre chien dort dans le jardin. | Nuestro perro duerme en el jardín.
The table is in the house. | La table est dans la maison. | La mesa está en el casa.
"""
ENGLISH, FRENCH, SPANISH = zip(*(line.split(" | ") for line in TEXT.strip().splitlines()), strict=True)
CONTRAST = {
    "src": ["We ordered a table.", "It is heavy."],
    "trg": [
        {
            "correct": ["Nous avons commandé une table.", "Elle est lourde."],
            "incorrect": ["Nous avons commandé une table.", "Il est lourd."],
        }
    ],
}


def lines(texts):
    return "".join(f"{text}\n" for text in texts)


def paragraphs(texts):
    return "\n\n".join(texts) + "\n"


def docx(texts):
    return samples.docx("".join(f"<w:p>{samples.run(text)}</w:p>" for text in texts))


def units(length):
    cuts = (line.split() for line in ENGLISH)
    return lines(f"{' '.join(words[:length])} | {' '.join(words[length:])}" for words in cuts)


def tmx():
    pairs = zip(ENGLISH, SPANISH, strict=True)
    unit = '<tu><tuv xml:lang="en"><seg>{}</seg></tuv><tuv xml:lang="es"><seg>{}</seg></tuv></tu>'
    body = "".join(unit.format(*pair) for pair in pairs)
    return f'<tmx version="1.4"><header srclang="en"/><body>{body}</body></tmx>'


FILES = {
    "text.en test.en train.en news.en news.en.gz corpus.en talks.en dev.en newstest2010.en": lines(ENGLISH),
    "letter.txt news.txt guide.en.txt": lines(ENGLISH),
    "human.fr machine.fr a.fr b.fr system.fr news.fr train.fr corpus.fr newstest2010.fr": lines(FRENCH),
    "corpus.fr.gz": lines(FRENCH * 10),
    "guide.es.txt draft.es output.es reference.es base.es new.es dev.es": lines(SPANISH),
    "corpus.es talks.es news.es.gz wiki.es.gz": lines(SPANISH),
    "text.docids test.docids news.docids dev.docids corpus.docids newstest2010.docids": lines("aaaabbbb"),
    "text.genres": lines(["news"] * 4 + ["fiction"] * 4),
    "manual.md manual.en.md article.md docs/": paragraphs(ENGLISH),
    "manual.es.md": paragraphs(SPANISH),
    "manual.fr.md": paragraphs(FRENCH),
    "manual.docx report.docx guide.docx": docx(ENGLISH),
    "manuel.docx": docx(FRENCH),
    "en.json": json.dumps({f"k{n}": text for n, text in enumerate(ENGLISH)}),
    "memory.tmx": tmx(),
    "terms.tsv": "shop\tLaden\n",
    "anna.txt": units(1),
    "ben.txt": units(2),
    "chen.txt": units(3),
    "anaphora.json": json.dumps({"1": CONTRAST}),
    "test.tok": "the red house is big .\n",
    "test.xml": '<mteval><srcset setid="a" srclang="en"><doc docid="a"><seg id="1">the house is big .</seg>'
    "</doc></srcset></mteval>",
}
CONTENTS = {name: content for names, content in FILES.items() for name in names.split()}
CONFIGURATIONS = {"moses.ini": toy.MOSES_INI, "docent.xml": toy.DOCENT_XML}
MODELS = ("en-es", "model/")


def provide(name):
    """Puts a file into the working folder, unless the name is of none or an earlier example wrote it."""
    path = Path(name)
    if name.startswith("examples/"):
        shutil.copytree(ROOT / "examples", "examples", dirs_exist_ok=True)
    if name not in (*CONTENTS, *CONFIGURATIONS, *MODELS) or path.exists():
        return
    if name in CONFIGURATIONS:
        toy.write_toy(Path(), CONFIGURATIONS[name])
    elif name in MODELS:
        import docweft

        provide("corpus.en")
        provide("corpus.es")
        docweft.train("corpus.en", "corpus.es", source_language="en", target_language="es", output=path)
    else:
        if name.endswith("/"):
            path.mkdir()
            path /= "page.md"
        content = CONTENTS[name]
        data = content.encode() if isinstance(content, str) else content
        path.write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
