"""GUM's documents, annotated as a user's text would be, with the gold chains laid over them."""

import re
import tarfile
from dataclasses import dataclass
from pathlib import Path

from docweft.formats.chains import chains_of
from docweft.formats.conllu import read_trees
from docweft.language import annotation
from docweft.language.coreference.features import Sheet
from docweft.language.coreference.given import GivenChains
from docweft.language.coreference.mentions import Annotated, find_mentions

NON_COMMERCIAL = ("essay", "fiction", "letter", "podcast", "reddit", "whow")
"""Genres whose texts are licensed for non-commercial use only. A model that ships never trains on them."""


@dataclass(frozen=True)
class Gold:
    name: str
    document: list[Annotated]
    sheet: Sheet
    chains: GivenChains


def read_split(folder: Path, split: str) -> list[Gold]:
    """`folder` holds `gum.tar.gz` and `splits.md`; `split` is `train`, `dev` or `test`."""
    listing = (folder / "splits.md").read_text(encoding="utf-8").split(f"## {split}\n")[1].split("##")[0]
    names = set(re.findall(r"GUM_\w+", listing))
    documents = []
    with tarfile.open(folder / "gum.tar.gz") as archive:
        for member in archive:
            name = Path(member.name).name.removesuffix(".conllu")
            is_allowed = name in names and (split != "train" or name.split("_")[1] not in NON_COMMERCIAL)
            if is_allowed and (file := archive.extractfile(member)):
                trees = list(read_trees(file.read().decode(), name))
                document = annotation.annotate([tree.comments["text"] for tree in trees], "en")
                chains = GivenChains(chains_of(trees, name), [doc for doc, _ in document])
                documents.append(Gold(name, document, Sheet(find_mentions(document)), chains))
    return sorted(documents, key=lambda gold: gold.name)
