"""Fine-tunes BERT on GSDSimp's train split, then labels characters with UD's tags, names and words.

python bert.py CORPORA LABELS...
"""

import json
import lzma
import random
import sys
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

PRETRAINED = "google-bert/bert-base-chinese"
EPOCHS, BATCH, RATE = 3, 16, 8e-5
# It is slow, so it labels only the first sentences, in runs that are sorted by length.
MOST_SENTENCES, RUN = 160_000, 4000
IGNORED = -100


def read_treebank(folder):
    """Each sentence's text, and for each character its tag and its places in a name and a word."""
    with lzma.open(folder / "ud_gsdsimp_train.conllu.xz", "rt", encoding="utf-8") as file:
        blocks = file.read().strip().split("\n\n")
    with lzma.open(folder / "uner_gsdsimp_train.jsonl.xz", "rt", encoding="utf-8") as file:
        records = list(map(json.loads, file))
    for block, record in zip(blocks, records, strict=True):
        rows = [row.split("\t") for row in block.splitlines()]
        tags = [f"{row[3]}-{row[4]}" for row in rows for _ in row[1].replace(" ", "")]
        places = [
            "I" if rank else "B" for row in rows for rank in range(len(row[1].replace(" ", "")))
        ]
        names = ["O"] * len(record["text"])
        for start, end, label in record["entities"]:
            names[start:end] = [f"B-{label}", *[f"I-{label}"] * (end - start - 1)]
        names = [
            name for name, character in zip(names, record["text"], strict=True) if character != " "
        ]
        if len(names) == len(tags):
            yield record["text"].replace(" ", ""), tags, names, places


class Teacher(torch.nn.Module):
    def __init__(self, label_sets):
        super().__init__()
        self.label_sets = label_sets
        self.tokenizer = AutoTokenizer.from_pretrained(PRETRAINED)
        self.encoder = AutoModel.from_pretrained(PRETRAINED, add_pooling_layer=False)
        self.encoder.embeddings.requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.heads = torch.nn.ModuleList(
            torch.nn.Linear(width, len(labels)) for labels in label_sets
        )

    def forward(self, texts):
        """For each set of labels, the scores of every character."""
        pieces = (["[CLS]", *(character.lower() for character in text), "[SEP]"] for text in texts)
        ids = padded(list(map(self.tokenizer.convert_tokens_to_ids, pieces)), 0)
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(ids, ids != 0).last_hidden_state[:, 1:-1]
        return [head(states.float()) for head in self.heads]


def padded(rows, filler):
    width = max(map(len, rows))
    return torch.tensor([row + [filler] * (width - len(row)) for row in rows])


def fine_tune(sentences):
    torch.manual_seed(0)
    teacher = Teacher(
        [sorted({label for s in sentences for label in s[part]}) for part in (1, 2, 3)]
    )
    sentences = sorted(sentences, key=lambda sentence: len(sentence[0]))
    batches = [sentences[first : first + BATCH] for first in range(0, len(sentences), BATCH)]
    optimizer = torch.optim.AdamW(teacher.parameters(), RATE, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, 50, EPOCHS * len(batches))
    teacher.train()
    for epoch in range(EPOCHS):
        for batch in random.Random(epoch).sample(batches, len(batches)):
            texts, *answers = zip(*batch, strict=True)
            loss = 0
            for scores, rows, labels in zip(
                teacher(texts), answers, teacher.label_sets, strict=True
            ):
                wanted = padded([list(map(labels.index, row)) for row in rows], IGNORED)
                loss += torch.nn.functional.cross_entropy(scores.flatten(0, 1), wanted.flatten())
            loss.backward()
            torch.nn.utils.clip_grad_norm_(teacher.parameters(), 1)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
        print(f"epoch {epoch + 1} of {EPOCHS}", flush=True)
    teacher.encoder.bfloat16()
    return teacher.eval()


@torch.inference_mode()
def label(teacher, texts):
    found = {}
    by_length = sorted(set(texts), key=lambda text: (len(text), text))
    for first in range(0, len(by_length), 2 * BATCH):
        batch = by_length[first : first + 2 * BATCH]
        for scores, labels in zip(teacher(batch), teacher.label_sets, strict=True):
            for text, best in zip(batch, scores.argmax(-1).tolist(), strict=True):
                found.setdefault(text, []).append([labels[place] for place in best[: len(text)]])
    return [found[text] for text in texts]


def main(corpora, *folders):
    teacher = fine_tune(list(read_treebank(Path(corpora, "open", "tagged"))))
    for folder in folders:
        lines = Path(folder, "sentences.txt").read_text(encoding="utf-8").splitlines()
        texts = [line.replace(" ", "") for line in lines[:MOST_SENTENCES]]
        with open(Path(folder, "bert.jsonl"), "w", encoding="utf-8") as output:
            for first in range(0, len(texts), RUN):
                for labels in label(teacher, texts[first : first + RUN]):
                    print(json.dumps(labels), file=output)
                output.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
