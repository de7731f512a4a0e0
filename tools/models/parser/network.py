"""The parser's network in PyTorch, for training. mosesprep/english/network.py runs the result."""

from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from mosesprep.english import network
from mosesprep.english.features import CASES
from mosesprep.english.parser import with_cases
from mosesprep.english.parses import RELATIONS
from mosesprep.model_file import Arrays

LSTM_PARTS = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")


def fast_products() -> torch.autocast:
    """Multiply matrices in bfloat16, unless the processor would have to imitate it slowly."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


class Network(nn.Module):  # type: ignore[misc, unused-ignore]
    """Summed embeddings, bidirectional LSTM layers, and one linear map to a word's vector."""

    def __init__(self, rows: int, width: int, hidden: int, layers: int, dropout: float = 0) -> None:
        super().__init__()
        self.dropout = dropout
        self.embeddings = nn.EmbeddingBag(rows, width, mode="sum")
        nn.init.normal_(self.embeddings.weight, std=0.1)
        self.cases = nn.Parameter(torch.zeros(len(CASES), width))
        self.lstm = nn.LSTM(width, hidden, layers, dropout=dropout / 2, bidirectional=True)
        self.output = nn.Linear(2 * hidden, network.WIDTH)
        self.relation = nn.Linear(network.PART, len(RELATIONS))

    def forward(
        self, features: Tensor, cases: Tensor, heads: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Score the tags, the heads, and the relations to the given heads.

        The sentences of a batch have one length. A root's head is its own position.
        """
        count, length, _ = features.shape
        words = self.embeddings(features.transpose(0, 1).flatten(0, 1)).view(length, count, -1)
        words = words + functional.embedding(cases.T, self.cases)
        words = functional.dropout(words, self.dropout, self.training)
        with fast_products():
            vectors = self.output(self.lstm(words)[0].transpose(0, 1)).float()
        as_dependent, as_head, of_dependent, of_head, rest = vectors.split(network.PART, -1)
        tags, distances = rest[..., : network.TAG_COUNT], rest[..., network.TAG_COUNT :]

        positions = torch.arange(length)
        gaps = (positions[None] - positions[:, None]).clamp(-network.FARTHEST, network.FARTHEST)
        classes = torch.from_numpy(network.DISTANCE_CLASSES)[gaps + network.FARTHEST]
        arcs = as_dependent @ as_head.transpose(1, 2) * (gaps != 0)
        arcs = arcs + distances.gather(2, classes.expand(count, -1, -1))

        flat_heads = (heads + length * torch.arange(count)[:, None]).flatten()
        of_own_head = of_head.flatten(0, 1).index_select(0, flat_heads).view_as(of_dependent)
        return tags, arcs, self.relation(functional.relu(of_dependent + of_own_head))

    @classmethod
    def of(cls, arrays: Arrays, dropout: float = 0) -> Self:
        """Make the network that a model file holds."""
        rows, width = arrays["embeddings"].shape
        self = cls(rows, width, arrays["forward0"].shape[1] // 4, int(arrays["layers"]), dropout)
        weights = {"embeddings.weight": arrays["embeddings"] * arrays["embedding_scales"][:, None]}
        weights["cases"] = with_cases(arrays)["cases"]
        for name in ("output", "relation"):
            weights[f"{name}.weight"], weights[f"{name}.bias"] = (
                arrays[name][:-1].T,
                arrays[name][-1],
            )
        for name, suffix in self._lstm_names().items():
            inputs, states, bias = np.split(arrays[name], [-1 - self.lstm.hidden_size, -1])
            parts = zip(LSTM_PARTS, (inputs.T, states.T, bias[0], 0 * bias[0]), strict=True)
            weights |= {f"lstm.{part}_{suffix}": value for part, value in parts}
        self.load_state_dict({name: torch.tensor(value) for name, value in weights.items()})
        return self

    def _lstm_names(self) -> dict[str, str]:
        """Pair the model file's name for each layer and direction with PyTorch's."""
        return {
            f"{direction}{layer}": f"l{layer}{suffix}"
            for layer in range(self.lstm.num_layers)
            for direction, suffix in (("forward", ""), ("backward", "_reverse"))
        }

    def arrays(self) -> dict[str, NDArray[Any]]:
        """Return the weights as the model file holds them: inputs by outputs, with few bits."""
        weights = {name: value.detach().numpy() for name, value in self.named_parameters()}
        table = weights["embeddings.weight"]
        scales = np.abs(table).max(axis=1) / 127 + 1e-12
        dense = {
            "cases": weights["cases"],
            "output": np.vstack([weights["output.weight"].T, weights["output.bias"]]),
            "relation": np.vstack([weights["relation.weight"].T, weights["relation.bias"]]),
        }
        for name, suffix in self._lstm_names().items():
            inputs, states, bias, state_bias = (weights[f"lstm.{p}_{suffix}"] for p in LSTM_PARTS)
            dense[name] = np.vstack([inputs.T, states.T, bias + state_bias])
        return {
            "embeddings": np.round(table / scales[:, None]).astype(np.int8),
            "embedding_scales": scales.astype(np.float32),
            "layers": np.array(self.lstm.num_layers),
            **{name: matrix.astype(np.float16) for name, matrix in dense.items()},
        }
