"""Scores as a terminal table, Markdown, LaTeX or CSV."""

import io

from rich.console import Console

from simstud.files.writing import write_csv
from simstud.metrics import grids, layout
from simstud.metrics.results import Scores


def print_scores(scores: Scores, console: Console | None = None) -> None:
    """Print each model's results, its counts of solutions, the reference rows and the notes."""
    grids.print_grids(layout.overview(scores), scores.notes, console or Console())


def to_markdown(scores: Scores) -> str:
    return grids.markdown([*layout.overview(scores), *layout.correlations(scores.correlations)], scores.notes)


def to_latex(scores: Scores) -> str:
    return grids.latex([*layout.overview(scores), *layout.correlations(scores.correlations)], scores.notes)


def to_csv(scores: Scores) -> str:
    """The summary, unrounded. It has no room for `scores.notes`, so show them too."""
    stream = io.StringIO()
    write_csv(scores.summary, stream)
    return stream.getvalue()
