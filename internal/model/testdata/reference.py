#!/usr/bin/env python3
"""Writes reference.json: the tokens and vectors that the model's reference implementation gives.

    pip install 'tokenizers<1' onnxruntime numpy huggingface_hub
    python3 reference.py > reference.json

The tokenizer is the published one. The network is the ONNX export of the published weights, followed by the
mean and the normalization that sentence-transformers applies.
"""
import base64
import json
import random

import numpy
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

MODEL = {"repo_id": "sentence-transformers/all-MiniLM-L6-v2", "revision": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"}
EXPORT = {"repo_id": "Xenova/all-MiniLM-L6-v2", "revision": "751bff37182d3f1213fa05d7196b954e230abad9"}

TEXTS = [
    "",
    "a",
    "Book a seafood place for Friday.",
    "The pool is capped at 20 connections; requests queue behind it (see db/pool.go:41).",
    "Don't run `rm -rf $TMPDIR/*` — it’s “unsafe”… isn't it?",
    "getUserByID HTTP_PROXY v1.26.8 0x9e3779b97f4a7c15 https://example.com/a?b=c&d=%20",
    "Crème brûlée in İstanbul, Straße, ΟΔΟΣ, ﬁne ＦＵＬＬ width, e\u0301",
    "Никогда не выкладывайте в пятницу, йод",
    "本番環境では必ずバックアップを取る。한국어 문장도 있다",
    "مرحبا بالعالم שלום नमस्ते สวัสดี",
    "ship it 🚀👩\u200d💻 €5 ± 2° ½",
    "tabs\tand\r\nlines\u00a0and\u2028zero\u200bwidth\x00and\x0bcontrols\x85\ufffd\ufeff",
    "[CLS] spelled [SEP] markers [MASK] ##ing",
    "x" * 100 + " " + "y" * 101 + " telecommunications antidisestablishmentarianism",
    "A long note is cut where the reference cuts it, at 256 tokens. " * 30,
]


def scrambled(count: int) -> list[str]:
    """Returns texts of characters from many scripts, for the tokenizer alone."""
    blocks = [(0x20, 0x7F)] * 3 + [(0x61, 0x7B)] * 8 + [(0x20, 0x21)] * 4 + [
        (0, 0x20), (0x80, 0x250), (0x300, 0x370), (0x391, 0x3CF), (0x400, 0x460), (0x5D0, 0x5EB), (0x621, 0x656),
        (0x901, 0x94E), (0x2000, 0x2060), (0x3000, 0x3100), (0x4E00, 0x4F00), (0xAC00, 0xAD00), (0xFF01, 0xFF60)]
    draw = random.Random(1)
    return ["".join(chr(draw.randrange(*draw.choice(blocks))) for _ in range(30)) for _ in range(count)]


def main() -> None:
    tokenizer = Tokenizer.from_file(hf_hub_download(filename="tokenizer.json", **MODEL))
    tokenizer.no_padding()
    tokenizer.enable_truncation(256)
    tokenizer.encode_special_tokens = True  # a spelled marker is text
    network = onnxruntime.InferenceSession(hf_hub_download(filename="onnx/model.onnx", **EXPORT))
    rows = []
    for text in TEXTS + scrambled(100):
        ids = numpy.array([tokenizer.encode(text).ids])
        row = {"text": text, "tokens": ids[0, 1:-1].tolist()}
        if text in TEXTS:
            inputs = {"input_ids": ids, "attention_mask": numpy.ones_like(ids), "token_type_ids": numpy.zeros_like(ids)}
            mean = network.run(None, inputs)[0][0].mean(axis=0)
            row["vector"] = base64.b64encode((mean / numpy.linalg.norm(mean)).astype("<f4").tobytes()).decode()
        rows.append(json.dumps(row, separators=(",", ":")))
    print("[\n" + ",\n".join(rows) + "\n]")


if __name__ == "__main__":
    main()
