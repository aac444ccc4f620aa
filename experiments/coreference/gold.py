"""GUM's documents, annotated as a user's text would be, with the gold chains laid over them."""

from dataclasses import dataclass

from docweft.formats.chains import chains_of
from docweft.language import annotation
from docweft.language.coreference.features import Sheet
from docweft.language.coreference.given import GivenChains
from docweft.language.coreference.mentions import Annotated, find_mentions
from experiments import gum


@dataclass(frozen=True)
class Gold:
    name: str
    document: list[Annotated]
    sheet: Sheet
    chains: GivenChains


def read_split(split: str) -> list[Gold]:
    """`split` is `train`, `dev` or `test`. Of the first, only what a shipped model may learn from."""
    documents = []
    for name, trees in sorted(gum.trees(split).items()):
        if split != "train" or gum.is_shippable(name):
            document = annotation.annotate([tree.comments["text"] for tree in trees], "en")
            chains = GivenChains(chains_of(trees, name), [doc for doc, _ in document])
            documents.append(Gold(name, document, Sheet(find_mentions(document)), chains))
    return documents
