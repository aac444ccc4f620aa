"""Trains the proofreader, and writes it into the package.

    python -m experiments.agreement.proofreader

The judge's weights stay as they are. Each matrix of the last layers that are kept learns a change of low
rank, and a linear output scores each piece. A word has the mean of its pieces. It takes 20 CPU minutes.
"""

import json
import random

import numpy as np
import torch
from torch.nn import functional

from docweft.language.judge.model import MODEL
from docweft.language.judge.proofreader import LAYERS, WEIGHTS, pieces_of
from docweft.language.word_pieces import END, PIECES_FILE, START, load_pieces
from docweft.runtime.batching import batches_by_length
from docweft.runtime.checkpoint import Checkpoint
from docweft.runtime.hub import fetch_model
from experiments.agreement.planted_faults import TEXTS, planted

_CHANGED_LAYERS, _RANK = 4, 8
_RATE, _WARM_UP, _BATCH_TOKENS = 2e-3, 40, 400
_PAD = 1
_MATRICES = (
    *(f"attention.{part}" for part in ("self.query", "self.key", "self.value", "output.dense")),
    *("intermediate.dense", "output.dense"),
)


class Network:
    def __init__(self, source):
        self._checkpoint, self._fixed = Checkpoint(source), {}
        self._heads = json.loads((source / "config.json").read_bytes())["num_attention_heads"]
        self.learnt = {"output": torch.randn(768) / 160, "base": torch.tensor(-3.0)}
        for layer in range(LAYERS - _CHANGED_LAYERS, LAYERS):
            for name in (f"roberta.encoder.layer.{layer}.{matrix}.weight" for matrix in _MATRICES):
                outputs, inputs = self._checkpoint[name].shape
                self.learnt[f"{name}.down"] = torch.randn(_RANK, inputs) / inputs**0.5
                self.learnt[f"{name}.up"] = torch.zeros(outputs, _RANK)
        for weights in self.learnt.values():
            weights.requires_grad_()

    def scores(self, pieces):
        words, places, types = (
            self._given(f"roberta.embeddings.{kind}_embeddings.weight")
            for kind in ("word", "position", "token_type")
        )
        states = words[pieces] + places[_PAD + 1 :][: pieces.shape[1]] + types[0]
        states = self._norm("roberta.embeddings", states)
        for layer in range(LAYERS):
            states = self._layer(f"roberta.encoder.layer.{layer}", states, (pieces != _PAD)[:, None, None])
        return states @ self.learnt["output"] + self.learnt["base"]

    def _layer(self, name, states, is_seen):
        *inputs, mixing, widening, narrowing = (f"{name}.{matrix}" for matrix in _MATRICES)
        heads = (self._linear(one, states).unflatten(-1, (self._heads, -1)) for one in inputs)
        seen = functional.scaled_dot_product_attention(*(one.transpose(1, 2) for one in heads), is_seen)
        mixed = self._linear(mixing, seen.transpose(1, 2).flatten(2))
        states = self._norm(f"{name}.attention.output", states + mixed)
        wide = functional.gelu(self._linear(widening, states))
        return self._norm(f"{name}.output", states + self._linear(narrowing, wide))

    def _linear(self, name, states):
        given = (self._given(f"{name}.{part}") for part in ("weight", "bias"))
        result = functional.linear(states, *given)
        if f"{name}.weight.up" not in self.learnt:
            return result
        down, up = (self.learnt[f"{name}.weight.{part}"] for part in ("down", "up"))
        return result + states @ down.T @ up.T

    def _norm(self, name, states):
        given = (self._given(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return functional.layer_norm(states, states.shape[-1:], *given)

    def _given(self, name):
        if name not in self._fixed:
            self._fixed[name] = torch.tensor(self._checkpoint[name], dtype=torch.float32)
        return self._fixed[name]


def _loss(network, batch):
    """Of sentences, each with its words as pieces, and the places of its faults."""
    texts = [torch.tensor([START, *(piece for word in words for piece in word), END]) for words, _ in batch]
    scores = network.scores(torch.nn.utils.rnn.pad_sequence(texts, batch_first=True, padding_value=_PAD))
    odds, labels = [], []
    for sums, (words, broken) in zip(scores.cumsum(1), batch, strict=True):
        ends = torch.tensor([0, *map(len, words)]).cumsum(0)
        odds.append(sums[ends].diff() / ends.diff())
        labels += [float(at in broken) for at in range(len(words))]
    return functional.binary_cross_entropy_with_logits(torch.cat(odds), torch.tensor(labels))


def train(sentences):
    torch.manual_seed(0)
    torch.set_num_threads(1)  # the batches are too small to gain from more
    source = fetch_model(MODEL, ["config.json", PIECES_FILE])
    network, tokeniser = Network(source), load_pieces(source)
    examples = [([pieces_of(word, tokeniser) for word in words], broken) for words, broken in sentences]
    random.Random(0).shuffle(examples)
    batches = list(batches_by_length([sum(map(len, words)) + 2 for words, _ in examples], _BATCH_TOKENS))
    random.Random(0).shuffle(batches)
    optimiser, losses = torch.optim.Adam(network.learnt.values(), fused=True), []
    for step, batch in enumerate(batches, 1):
        optimiser.param_groups[0]["lr"] = _RATE * min(step / _WARM_UP, 1 - step / len(batches))
        optimiser.zero_grad()
        (loss := _loss(network, [examples[index] for index in batch])).backward()
        torch.nn.utils.clip_grad_norm_(network.learnt.values(), 1)
        optimiser.step()
        losses.append(loss.item())
        if step % 100 == 0:
            print(f"step {step} of {len(batches)}: loss {np.mean(losses[-100:]):.4f}", flush=True)
    np.savez_compressed(
        WEIGHTS, **{name: one.detach().half().numpy() for name, one in network.learnt.items()}
    )


if __name__ == "__main__":
    train([sentence for text in TEXTS for sentence in planted(*text)])
