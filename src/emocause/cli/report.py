"""`emocause report`"""

from pathlib import Path
from typing import Annotated

import typer

ResultsArgument = Annotated[list[Path], typer.Argument(help=".jsonl files that extract wrote.")]
ByOption = Annotated[
    str | None,
    typer.Option("--by", metavar="COLUMN", help="In a report, compare this column's groups."),
]
DateOption = Annotated[
    str | None,
    typer.Option(
        "--date",
        metavar="COLUMN",
        help="In a report, the trend's dates. Default: found if obvious.",
    ),
]
ThemesOption = Annotated[
    Path | None,
    typer.Option("--themes", metavar="FILE", help="Use these saved themes. Default: find them."),
]


def report(
    results: ResultsArgument,
    output: Annotated[Path, typer.Option("--output", "-o", help="Write this .html file.")],
    by: ByOption = None,
    date: DateOption = None,
    themes: ThemesOption = None,
) -> None:
    """Make one HTML page of themes, quotes and documents from saved results."""
    from emocause.report.page import write_report
    from emocause.tables.outputs import check_output
    from emocause.tables.results import read_results

    check_output(output, [*results, themes] if themes else results, [".html"])
    documents = (document for path in results for document in read_results(path))
    write_report(documents, output, by=by, date=date, themes=themes)
