"""A table as data, and how to draw it in a terminal, Markdown and LaTeX."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from simstud.escaping import for_latex, for_terminal

_ASCII = str.maketrans({"±": "~", "–": "-", "−": "-", "↑": "^", "↓": "v", "†": "!", "‡": "#", "§": "$"})
_LATEX = {
    "±": r"$\pm$",
    "–": "--",
    "−": "$-$",
    "↑": r"$\uparrow$",
    "↓": r"$\downarrow$",
    "†": r"\dag{}",
    "‡": r"\ddag{}",
    "§": r"\S{}",
}
_SIGNS = {"best": "*", "top3": "+", None: " "}
_STYLES = {"best": "bold green", "top3": "cyan", None: ""}


@dataclass(frozen=True)
class Figure:
    """A number, what follows it in a lighter tone, and its mark: `best`, `top3` or None."""

    text: str
    aside: str = ""
    mark: str | None = None


Entry = str | Figure


@dataclass(frozen=True)
class Grid:
    """The first `labels` columns are names. An empty row is a gap; a header may have two lines."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Entry]] = field(default_factory=list)
    caption: str = ""
    labels: int = 1

    @property
    def marks(self) -> set[str]:
        return {entry.mark for row in self.rows for entry in row if isinstance(entry, Figure) and entry.mark}


def print_grids(grids: Sequence[Grid], notes: Sequence[str], console: Console) -> None:
    """Marks are signs as well as colours, so nothing is lost in a pipe or under NO_COLOR."""

    def text(words: str, style: str = "") -> Text:
        safe = for_terminal(words)
        return Text(safe.translate(_ASCII) if console.options.ascii_only else safe, style=style)

    for grid in grids:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=0, header_style="bold")
        for place, name in enumerate(grid.header):
            side = "left" if place < grid.labels else "right"
            table.add_column(text(name), justify=side, overflow="fold")  # type: ignore[arg-type]
        columns = [_aligned([row[place] for row in grid.rows if row]) for place in range(len(grid.header))]
        entries = zip(*columns, strict=True)
        for row in grid.rows:
            cells = next(entries) if row else ()
            table.add_row(*(Text.assemble(*(text(*part) for part in cell)) for cell in cells))
        _space_out(table, console)
        console.print()
        console.print(text(grid.title, "bold"))
        console.print(table)
        legend = [f"{_SIGNS[m]} {words}" for m, words in _legend(grid)]
        if caption := "; ".join(filter(None, [*legend, grid.caption])):
            console.print(text(caption, "dim"))
    if notes:
        bullets = Table.grid(padding=(0, 1, 0, 0))
        bullets.add_column()
        bullets.add_column(overflow="fold", max_width=110)
        for note in notes:
            bullets.add_row("-", text(note))
        console.print()
        console.print(bullets)


def _legend(grid: Grid) -> list[tuple[str, str]]:
    return [(mark, words) for mark, words in (("best", "best"), ("top3", "top three")) if mark in grid.marks]


def _aligned(column: Sequence[Entry]) -> list[list[tuple[str, str]]]:
    """Pad each figure's tail alike, so that the digits of a column line up."""
    figures = [entry for entry in column if isinstance(entry, Figure)]
    width = max((len(figure.aside) for figure in figures), default=0)
    marked = any(figure.mark for figure in figures)
    return [
        [
            (entry.text, _STYLES[entry.mark]),
            (entry.aside, "dim"),
            (_SIGNS[entry.mark] if marked else "", _STYLES[entry.mark]),
            (" " * (width - len(entry.aside)), ""),
        ]
        if isinstance(entry, Figure)
        else [(entry, "")]
        for entry in column
    ]


def _space_out(table: Table, console: Console) -> None:
    """As much room between columns as the screen allows, up to three spaces."""
    spare = console.width - console.measure(table, options=console.options.update(width=1000)).maximum
    table.padding = (0, 0, 0, max(0, min(2, spare // max(len(table.columns) - 1, 1))))


def markdown(grids: Sequence[Grid], notes: Sequence[str]) -> str:
    def entry(item: Entry) -> str:
        if isinstance(item, str):
            return _for_markdown(item)
        wrap = {"best": "**", "top3": "_", None: ""}[item.mark]
        return f"{wrap}{_for_markdown(item.text)}{wrap} {_for_markdown(item.aside.strip())}".strip()

    blocks = []
    for grid in grids:
        rule = [":--" if place < grid.labels else "--:" for place in range(len(grid.header))]
        lines = [map(entry, grid.header), rule, *(map(entry, row) for row in grid.rows if row)]
        legend = [f"{'bold' if mark == 'best' else 'italic'}: {words}" for mark, words in _legend(grid)]
        blocks += [
            f"### {_for_markdown(grid.title)}",
            "\n".join(f"| {' | '.join(line)} |" for line in lines),
            _for_markdown("; ".join(filter(None, [*legend, grid.caption]))),
        ]
    blocks.append("\n".join(f"- {_for_markdown(note)}" for note in notes))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _for_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", " ".join(for_terminal(text).split()))


def latex(grids: Sequence[Grid], notes: Sequence[str]) -> str:
    """Floats that need only the booktabs package. The notes follow as a list."""

    def entry(item: Entry) -> str:
        if isinstance(item, str):
            return _for_latex(item)
        wrap = {"best": r"\textbf{%s}", "top3": r"\underline{%s}", None: "%s"}[item.mark]
        aside = rf"\,{{\scriptsize {_for_latex(item.aside)}}}" if item.aside else ""
        return wrap % _for_latex(item.text) + aside

    def line(row: Sequence[Entry]) -> str:
        # The braces stop `\\` from reading a name that starts with * as its own option.
        return "{}" * str(row[0]).startswith("*") + " & ".join(map(entry, row)) + r" \\"

    lines = [r"% Needs \usepackage{booktabs}"]
    for grid in grids:
        legend = [f"{'bold' if mark == 'best' else 'underlined'}: {words}" for mark, words in _legend(grid)]
        details = "; ".join(filter(None, [*legend, grid.caption]))
        lines += [
            r"\begin{table}[htbp]",
            r"\centering\small",
            rf"\caption{{{_for_latex(grid.title + (f' ({details})' if details else ''))}}}",
            rf"\begin{{tabular}}{{{'l' * grid.labels}{'r' * (len(grid.header) - grid.labels)}}}",
            r"\toprule",
            line(grid.header),
            r"\midrule",
            *(line(row) if row else r"\midrule" for row in grid.rows),
            r"\bottomrule",
            r"\end{tabular}",
            r"\end{table}",
        ]
    if notes:
        items = (rf"\item {_for_latex(note)}" for note in notes)
        lines += [r"\begin{itemize}\small", *items, r"\end{itemize}"]
    return "\n".join(lines) + "\n"


def _for_latex(text: str) -> str:
    escaped = for_latex(" ".join(text.split())).replace("--", "-{}-")
    return "".join(_LATEX.get(char, char) for char in escaped)
