"""`emocause extract`"""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from emocause.cli.terminal import show, warn
from emocause.document import Document
from emocause.errors import EmocauseError
from emocause.pipeline.analyzer import load
from emocause.tables.atomic import write_atomically
from emocause.tables.inputs import STDIN, read_documents

_FAILURES_SHOWN = 10


class Format(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"


def extract(
    files: Annotated[
        list[Path] | None, typer.Argument(help=".txt or .jsonl files, or - for standard input.")
    ] = None,
    text: Annotated[str | None, typer.Option(help="Analyse this text instead of files.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write the results to this .jsonl file.")
    ] = None,
    output_format: Annotated[
        Format | None, typer.Option("--format", help="Default: text on a terminal, else jsonl.")
    ] = None,
    whole: Annotated[
        bool, typer.Option("--whole", help="Make each file one document, not each line.")
    ] = False,
    encoding: Annotated[str | None, typer.Option(help="Default: detected.")] = None,
    model: Annotated[str, typer.Option(help="'fast' or a model folder.")] = "fast",
    language: Annotated[str | None, typer.Option(help="zh reads every text as Chinese.")] = None,
    threshold: Annotated[
        float | None, typer.Option(help="Lowest emotion score to report, from 0 to 1.")
    ] = None,
    context: Annotated[bool, typer.Option(help="Give context verdicts, if the model can.")] = True,
    threads: Annotated[int | None, typer.Option(help="Default: one for each core.")] = None,
) -> None:
    """Find each text's emotions and their causes."""
    if text is not None and files:
        raise EmocauseError("bad_option", "give either --text or files, not both")
    if text is None and not files and sys.stdin.isatty():
        raise EmocauseError("bad_option", "nothing to read: give a file, --text TEXT, or - to type")
    paths = [] if text is not None else files or [STDIN]
    rows = [text] if text is not None else read_documents(paths, whole=whole, encoding=encoding)
    if output:
        _check_output(output, output_format, paths)
    analyzer = load(model, language=language, threshold=threshold, context=context, threads=threads)
    typed = STDIN in paths and sys.stdin.isatty()
    tally = _Tally()
    documents = tally.watch(analyzer.pipe(rows, batch_size=1 if typed else 256))

    if output:
        with write_atomically(output) as file:
            file.writelines(map(_json_line, documents))
    elif output_format == Format.TEXT or (output_format is None and sys.stdout.isatty()):
        console = Console()
        for document in documents:
            show(document, console)
    else:
        sys.stdout.buffer.writelines(map(_json_line, documents))
        sys.stdout.buffer.flush()
    if tally.failed:
        warn(f"{tally.failed:,} of {tally.total:,} documents failed; each has its error")
        raise typer.Exit(1)


class _Tally:
    total = 0
    failed = 0

    def watch(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            self.total += 1
            if document.error:
                self.failed += 1
                if self.failed <= _FAILURES_SHOWN:
                    warn(document.error.message)
            yield document


def _json_line(document: Document) -> bytes:
    return f"{document.to_json()}\n".encode()


def _check_output(output: Path, output_format: Format | None, inputs: Sequence[Path]) -> None:
    if output.exists():
        read = (os.fstat(sys.stdin.fileno()) if path == STDIN else path.stat() for path in inputs)
        if any(os.path.samestat(output.stat(), stat) for stat in read):
            raise EmocauseError("bad_option", f"{output} is an input: choose another output name")
        if not output.is_file():
            raise EmocauseError("bad_option", f"{output} is not a plain file: give a file's name")
    if (output_format or output.suffix.lower().removeprefix(".")) != Format.JSONL:
        raise EmocauseError("bad_option", f"can't write {output}: give a name that ends in .jsonl")
    if not output.parent.is_dir():
        raise EmocauseError("bad_file", f"no folder {output.parent}: create it first")
