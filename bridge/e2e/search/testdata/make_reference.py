"""Writes the vectors that sentence-transformers gives the texts of reference_texts.json.

usage: python3 make_reference.py REPOSITORY REVISION

Each line of the output is one vector, scaled so that its largest value is 127, as signed bytes in Base64.
That rounding costs about 0.00003 of the cosine.
"""

import base64
import json
import pathlib
import sys

import numpy
import sentence_transformers

repository, revision = sys.argv[1:]
here = pathlib.Path(__file__).parent
texts = json.loads((here / "reference_texts.json").read_text(encoding="utf-8"))
model = sentence_transformers.SentenceTransformer(repository, revision=revision, device="cpu")
model.max_seq_length = 128

lines = [f"# Made by make_reference.py, with sentence-transformers {sentence_transformers.__version__}."]
for vector in model.encode(texts):
    rounded = numpy.round(vector * 127 / numpy.abs(vector).max()).astype(numpy.int8)
    lines.append(base64.b64encode(rounded.tobytes()).decode())
(here / f"{repository.split('/')[-1]}.vectors").write_text("\n".join(lines) + "\n")
