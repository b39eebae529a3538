"""`emocause data conditional`"""

import json
import random
from pathlib import Path
from typing import Annotated

import typer

from emocause.cli.terminal import warn
from emocause.corpora.conditional import corpus_files, label_pairs
from emocause.corpora.entries import parse_entries
from emocause.corpora.sampling import Sample, Sampler
from emocause.corpora.votes import majority, mean_kappa, parse_votes
from emocause.errors import EmocauseError
from emocause.tables.atomic import write_atomically
from emocause.tables.decoding import file_lines
from emocause.tables.outputs import check_output

_FORMAT = 1


def conditional(
    output: Annotated[Path, typer.Option("--output", "-o", help="The .jsonl file to write.")],
    folder: Annotated[
        Path | None, typer.Option("--data", help="The folder that holds zh/conditional/.")
    ] = None,
    corpus: Annotated[
        Path | None, typer.Option(help="Your own documents, in the benchmark's format.")
    ] = None,
    labels: Annotated[
        Path | None, typer.Option(help="A line for each of them: 1 if conditional, per labeller.")
    ] = None,
    n: Annotated[int, typer.Option("-n", help="Swaps of each type for a document.")] = 2,
    hard: Annotated[
        bool, typer.Option("--hard", help="Draw contexts that share words as the true one does.")
    ] = False,
    seed: Annotated[int, typer.Option(help="The same seed gives the same samples.")] = 0,
    encoding: Annotated[str | None, typer.Option(help="Default: detected.")] = None,
) -> None:
    """Make positive and negative samples from pairs that are labelled conditional or not."""
    if folder and not (corpus or labels):
        corpus, labels = corpus_files(folder)
    elif folder or not (corpus and labels):
        raise EmocauseError("bad_option", "give either --data, or both --corpus and --labels")
    check_output(output, (corpus, labels), (".jsonl",))
    votes = parse_votes(file_lines(labels, encoding), str(labels))
    pairs = label_pairs(parse_entries(file_lines(corpus, encoding), str(corpus)), majority(votes))
    if not pairs:
        raise EmocauseError("bad_file", f"{corpus} has no documents")
    samples = Sampler(pairs, n, hard=hard).draw(random.Random(seed))
    with write_atomically(output) as file:
        file.writelines(map(_record, samples))
    if (kappa := mean_kappa(votes)) is not None:
        warn(f"majority of {len(votes[0])} labellers; mean Cohen's kappa {kappa:.4f}")
    positive = sum(sample.label for sample in samples)
    warn(f"{positive:,} positive and {len(samples) - positive:,} negative samples")


def _record(sample: Sample) -> bytes:
    record = {
        "format": _FORMAT,
        "source": sample.source.id,
        "donor": sample.donor and sample.donor.id,
        "kind": sample.kind,
        "label": int(sample.label),
        "conditional": sample.source.conditional,
        "clauses": [" ".join(clause) for clause in sample.clauses],
        "emotion": sample.emotion + 1,
        "causes": [cause + 1 for cause in sample.causes],
    }
    return f"{json.dumps(record, ensure_ascii=False)}\n".encode()
