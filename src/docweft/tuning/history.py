"""What a tuning run found."""

from dataclasses import dataclass

from docweft.search.weights import Note, weights_text


@dataclass(frozen=True)
class Round:
    number: int
    weights: dict[str, float]
    score: float
    """Of the tuning set, as translated with these weights."""
    unique: float
    """Different translations in a document's k-list, or a sentence's n-best list, on average."""
    pooled: int
    """Entries in the merged lists so far."""


@dataclass(frozen=True)
class Tuning:
    metric: str
    rounds: list[Round]
    """The first has the weights that tuning started from."""
    is_plain: bool = False

    @property
    def title(self) -> str:
        return {"bleu": "BLEU", "chrf": "chrF"}[self.metric]

    @property
    def best(self) -> Round:
        return max(self.rounds, key=lambda each: each.score)

    @property
    def kept(self) -> Round:
        """The round whose weights are the result."""
        return self.rounds[-1] if self.is_plain else self.best

    @property
    def weights(self) -> dict[str, float]:
        return self.kept.weights

    @property
    def summary(self) -> str:
        first, kept = self.rounds[0], self.kept
        if kept is first:
            return f"No round beat the starting weights, at {first.score:.2f} {self.title}."
        return (
            f"{self.title} on the tuning set went from {first.score:.2f} to {kept.score:.2f}, "
            f"with the weights of round {kept.number}."
        )

    def weights_file(self) -> str:
        notes: dict[str, Note] = {
            "metric": self.metric,
            "before": round(self.rounds[0].score, 2),
            "after": round(self.kept.score, 2),
        }
        return weights_text(self.weights, notes | {"round": self.kept.number, "rounds": len(self.rounds)})
