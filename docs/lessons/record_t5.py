"""Records what lesson 14 shows of a real language model, in t5.json.

    make torch
    .venv/bin/python -m docs.lessons.record_t5

It downloads the model, which is 240 MB. Only this script and its test need torch.
"""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from relusite import Network, pieces

MODEL = "google-t5/t5-small"
RECORDING = Path(__file__).with_name("t5.json")
TASK = "translate English to German: "
SENTENCES = [
    "The small bird sings in the garden.",  # the one that the lesson follows
    "My sister drinks coffee every morning.",
    "We are going to the beach tomorrow.",
    "The train leaves at eight.",
    "He has lost his keys again.",
    "This book is too long.",
    "The children are playing in the snow.",
    "I would like a glass of water.",
]
LEAKS = [1, 0.5, 0.1, 0.05, 0.03, 0.02, 0.015, 0.01, 0.005, 0]
LONGEST = 16  # tokens in a translation; a broken model may never stop
BLOCK = 3  # of the encoder, counted from 0
WALK = ("bird", "garden")


class Translator:
    """The model, with a choice of activation in all its feed-forward networks."""

    def __init__(self) -> None:
        from transformers import AutoTokenizer, T5ForConditionalGeneration

        self.tokenizer: Any = AutoTokenizer.from_pretrained(MODEL)
        self.model: Any = T5ForConditionalGeneration.from_pretrained(MODEL)
        self.model.eval().requires_grad_(False)
        blocks = [*self.model.encoder.block, *self.model.decoder.block]
        self.networks = [block.layer[-1].DenseReluDense for block in blocks]

    def translate(self, activation: Callable[[Any], Any]) -> list[str]:
        """Translate every sentence, with this function in place of each ReLU.

        A translation that is cut short ends in "…".
        """
        hooks = [
            network.act.register_forward_hook(lambda _, inputs, __: activation(inputs[0]))
            for network in self.networks
        ]
        prompts = [TASK + sentence for sentence in SENTENCES]
        batch = self.tokenizer(prompts, return_tensors="pt", padding=True)
        tokens = self.model.generate(**batch, max_new_tokens=LONGEST, do_sample=False)
        for hook in hooks:
            hook.remove()
        texts = self.tokenizer.batch_decode(tokens, skip_special_tokens=True)
        finished = (tokens == self.tokenizer.eos_token_id).any(dim=1)
        return [
            " ".join(text.split()) + ("" if end else " …") for text, end in zip(texts, finished)
        ]

    def read(self) -> tuple[list[str], list[tuple[Any, Any]]]:
        """Return the first sentence's tokens, and each encoder network's inputs and outputs."""
        seen = []
        hooks = [
            network.register_forward_hook(lambda _, x, y: seen.append((x[0][0], y[0])))
            for network in self.networks
        ]
        ids = self.tokenizer(TASK + SENTENCES[0], return_tensors="pt").input_ids
        self.model.encoder(input_ids=ids)
        for hook in hooks:
            hook.remove()
        # The last token only marks the end. "▁" marks the start of a word.
        tokens = [token.lstrip("▁") for token in self.tokenizer.convert_ids_to_tokens(ids[0])]
        return tokens[:-1], [(x[:-1].numpy(), y[:-1].numpy()) for x, y in seen]

    def weights(self, part: str = "") -> int:
        """Count the weights that have `part` in their name."""
        return sum(each.numel() for name, each in self.model.named_parameters() if part in name)

    def copy(self, block: int) -> Network:
        """Return one block's feed-forward network. It has no biases."""
        layers = self.networks[block].wi, self.networks[block].wo
        return Network([(each.weight.numpy(), np.zeros(each.out_features)) for each in layers])


def on_and_off(net: Network, inputs: Any) -> dict[str, Any]:
    """Measure the units that are on for each token, and those that are off.

    `push` is the length of what the off units would add at a leak of 1, over the length of the
    network's proper output: the median over the tokens.
    """
    (sums, _), (_, proper) = net.trace(inputs)
    leaked = np.minimum(sums, 0) @ net.layers[-1][0].T
    push = np.linalg.norm(leaked, axis=1) / np.linalg.norm(proper, axis=1)
    return {
        "counts": (sums > 0).sum(axis=1).tolist(),
        "on_sum": round(sums[sums > 0].mean(), 2),
        "off_sum": round(sums[sums <= 0].mean(), 2),
        "push": round(np.median(push), 1),
    }


def leaky(leak: Any, sums: Any) -> Any:
    return sums.relu() + leak * sums.clamp(max=0)


def record() -> dict[str, Any]:
    """Run the model, and return everything that the lesson says of it."""
    import torch

    translator = Translator()
    tokens, seen = translator.read()
    net, (inputs, outputs) = translator.copy(BLOCK), seen[BLOCK]
    start, end = (inputs[tokens.index(word)] for word in WALK)
    every_twentieth = torch.arange(net.hidden_units) % 20 == 0
    usual = translator.translate(torch.relu)

    def trial(activation: Callable[[Any], Any]) -> dict[str, Any]:
        texts = translator.translate(activation)
        return {"text": texts[0], "unchanged": sum(a == b for a, b in zip(texts, usual))}

    return {
        "model": MODEL,
        "weights": {
            "all": translator.weights(),
            "feed_forward": translator.weights("DenseReluDense"),
            "attention": translator.weights("Attention"),
        },
        "networks": len(translator.networks),
        "sizes": list(net.sizes),
        "tokens": tokens,
        "on": [np.flatnonzero(net.pattern(x)[0]).tolist() for x in inputs],
        "copy_error": float(f"{np.abs(net(inputs) - outputs).max() / np.abs(outputs).max():.0e}"),
        "pieces": len(pieces(net, start, end)),
        "blocks": [on_and_off(translator.copy(k), x) for k, (x, _) in enumerate(seen)],
        "translations": [trial(partial(leaky, leak)) | {"leak": leak} for leak in LEAKS],
        "few_leak": trial(partial(leaky, 0.05 * every_twentieth)),
        "gelu": trial(torch.nn.functional.gelu),
    }


if __name__ == "__main__":
    lines = [
        f"{json.dumps(key)}:{json.dumps(value, ensure_ascii=False, separators=(',', ':'))}"
        for key, value in record().items()
    ]
    RECORDING.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
