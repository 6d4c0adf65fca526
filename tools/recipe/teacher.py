"""BERT, fine-tuned to give each character every label of `labels.LAYERS`."""

import random
from itertools import groupby

import torch
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from recipe.labels import LAYERS

PRETRAINED = "google-bert/bert-base-chinese"
FROZEN_LAYERS = 4
RATE, WARM_UP = 7e-5, 50
BATCH_CHARACTERS = 768
IGNORED = -100
# BERT's vocabulary has none of these, so each stands as one that it has.
STAND_INS = str.maketrans("“”‘’—… ", "「」「」-.﹍")


class Teacher(torch.nn.Module):
    def __init__(self):
        super().__init__()
        torch.manual_seed(0)
        self.tokenizer = AutoTokenizer.from_pretrained(PRETRAINED)
        self.encoder = AutoModel.from_pretrained(PRETRAINED, add_pooling_layer=False)
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.heads = torch.nn.ModuleDict(
            {layer: torch.nn.Linear(width, len(labels)) for layer, labels in LAYERS.items()}
        )

    def forward(self, texts):
        """By layer, the scores of every character."""
        pieces = (["[CLS]", *map(str.lower, text.translate(STAND_INS)), "[SEP]"] for text in texts)
        ids = _padded(list(map(self.tokenizer.convert_tokens_to_ids, pieces)), 0)
        with torch.autocast("cpu", torch.bfloat16, enabled=self.training):
            states = self.encoder(ids, ids != 0).last_hidden_state[:, 1:-1]
        return {layer: head(states.float()) for layer, head in self.heads.items()}

    def learn(self, examples):
        """One pass over (text, labels by layer). An example may lack some layers."""
        random.Random(0).shuffle(examples := list(examples))
        batches = list(_batches(examples, lambda example: len(example[0])))
        random.Random(0).shuffle(batches)
        optimizer = torch.optim.AdamW(self.parameters(), RATE, fused=True)
        schedule = get_linear_schedule_with_warmup(optimizer, WARM_UP, len(batches))
        self.train()
        for number, batch in enumerate(batches):
            loss = 0
            for layer, scores in self([text for text, _ in batch]).items():
                numbers = {label: number for number, label in enumerate(LAYERS[layer])}
                rows = [known.get(layer, [None] * len(text)) for text, known in batch]
                rows = [[numbers.get(label, IGNORED) for label in row] for row in rows]
                wanted = _padded(rows, IGNORED).flatten()
                loss += torch.nn.functional.cross_entropy(
                    scores.flatten(0, 1), wanted, reduction="sum"
                )
            (loss / BATCH_CHARACTERS).backward()
            torch.nn.utils.clip_grad_norm_(self.parameters(), 1)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            print(f"batch {number + 1} of {len(batches)}", end="\r", flush=True)

    def quantized(self):
        """A copy that can only label, at twice the speed."""
        torch.backends.quantized.engine = "onednn"
        linear = {"encoder": torch.ao.quantization.per_channel_dynamic_qconfig}
        linear["encoder.embeddings"] = None
        return torch.ao.quantization.quantize_dynamic(self.eval(), linear)

    @torch.inference_mode()
    def label(self, texts):
        """Each text's labels by layer."""
        found = {text: {} for text in texts}
        for batch in _batches(found, len):
            for layer, scores in self(batch).items():
                for text, best in zip(batch, scores.argmax(-1).tolist(), strict=True):
                    found[text][layer] = [LAYERS[layer][place] for place in best[: len(text)]]
        return found


def _batches(items, length):
    """Of about the same length, so that little is padding."""
    total, ranked = 0, []
    for item in sorted(items, key=length):
        ranked.append((total // BATCH_CHARACTERS, item))
        total += length(item) + 2
    return ([item for _, item in batch] for _, batch in groupby(ranked, lambda pair: pair[0]))


def _padded(rows, filler):
    width = max(map(len, rows))
    return torch.tensor([row + [filler] * (width - len(row)) for row in rows])
