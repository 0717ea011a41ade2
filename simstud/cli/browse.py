from pathlib import Path
from typing import Annotated

import typer


def browse(run: Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder.")]) -> None:
    """Explore a run: from its table to a problem, a solution and the calls behind it."""
    from simstud.views import browser

    browser.browse(run)
