from pathlib import Path
from typing import Annotated

import typer


def review(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder.")],
    name: Annotated[str, typer.Option("--as", metavar="NAME", help="Who is labelling.")],
    sample: Annotated[
        int | None, typer.Option(metavar="N", help="Audit a random sample of N solutions.")
    ] = None,
    disputed: Annotated[
        bool, typer.Option("--disputed", help="Settle what people disagree on. Use with --as consensus.")
    ] = False,
    seed: Annotated[int, typer.Option(help="Fixes the order and the sample.")] = 0,
    problems: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Use these codebooks in place of the run's.")
    ] = None,
) -> None:
    """Label solutions yourself, blind, one key each. Unclear ones come first."""
    from simstud.views import reviewing

    reviewing.review(run, name, sample=sample, disputed=disputed, seed=seed, problems=problems)
