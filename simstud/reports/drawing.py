"""How figures look, how their labels avoid each other, and how they become files or part of the page."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple
from xml.etree import ElementTree

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.transforms import Bbox

from simstud.escaping import for_terminal

INK, MUTED, RULE, PAPER = "#1d2330", "#5d6675", "#dfe3ea", "#ffffff"
"""The style sheet swaps these four for its own, so that one figure serves the light and the dark page."""

_FALLBACK_FONTS = (
    "Noto Sans Arabic", "Noto Sans Devanagari", "Noto Sans CJK SC", "Noto Sans CJK JP", "Arial Unicode MS",
    "Microsoft YaHei", "Nirmala UI",
)  # fmt: skip
_STYLE = {
    "text.parse_math": False,
    "font.size": 9,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": MUTED,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "grid.color": RULE,
    "grid.linewidth": 0.6,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "legend.frameon": False,
    "legend.fontsize": 8,
    "pdf.fonttype": 42,  # publishers refuse the default, Type 3
    "svg.hashsalt": "simstud",
}
_LABEL_SIZE = 8
_DIRECTIONS = ((1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1), (0, 1), (0, -1))


class Tag(NamedTuple):
    x: float
    y: float
    text: str
    colour: str


@contextmanager
def house_style() -> Iterator[None]:
    """Figures are built and saved within this, so that no matplotlibrc can have names run through TeX."""
    installed = {font.name for font in fontManager.ttflist}
    fonts = ["DejaVu Sans", *(name for name in _FALLBACK_FONTS if name in installed)]
    with matplotlib.style.context(["default", _STYLE | {"font.family": fonts}]):
        yield


def short(text: str, most: int = 34) -> str:
    """A name on one line. It loses its middle, since names often differ only at the end."""
    line = " ".join(for_terminal(text).replace("\ufffe", "").replace("\uffff", "").split())
    return line if len(line) <= most else f"{line[: most // 2]}…{line[len(line) - most // 2 + 1 :]}"


def place_tags(axes: Axes, tags: Sequence[Tag]) -> None:
    """Put each name at the nearest free spot around its point, with a line to it if that is far."""
    figure = axes.get_figure(root=True)
    assert figure is not None
    scale = figure.dpi / 72
    points = [axes.transData.transform((tag.x, tag.y)) / scale for tag in tags]
    taken = [Bbox.from_bounds(x - 4, y - 4, 8, 8) for x, y in points]
    x0, y0, x1, y1 = axes.bbox.extents / scale
    for tag, (x, y) in zip(tags, points, strict=True):
        text = axes.annotate(tag.text, (tag.x, tag.y), (0, 0), textcoords="offset points", size=_LABEL_SIZE)
        width, height = text.get_window_extent().width / scale, _LABEL_SIZE + 2
        spots = [
            (
                reach,
                dx,
                Bbox.from_bounds(left, y + dy * reach - height * (1 - dy * (not dx)) / 2, width, height),
            )
            for reach in range(6, 130, 7)
            for dx, dy in _DIRECTIONS
            for left in [x + dx * reach - width * (1 - dx) / 2]
        ]
        inside = [s for s in spots if s[2].x0 > x0 and s[2].x1 < x1 + 8 and s[2].y0 > y0 and s[2].y1 < y1]
        reach, dx, box = next((s for s in inside if not s[2].count_overlaps(taken)), spots[0])
        taken.append(box)
        # Anchored at the side nearest its point, it stays there in a browser's font too.
        offset = (box.x0 + width * (1 - dx) / 2 - x, box.y0 + height / 2 - y)
        text.set(position=offset, ha=("center", "left", "right")[dx], va="center", color=tag.colour)
        if reach > 6:
            line = {
                "arrowstyle": "-",
                "color": tag.colour,
                "lw": 0.4,
                "shrinkA": 2 if dx else 5,
                "shrinkB": 3,
            }
            axes.annotate("", (tag.x, tag.y), offset, textcoords="offset points", arrowprops=line)


def as_file(figure: Figure, format: str) -> bytes:
    stream = io.BytesIO()
    figure.savefig(stream, format=format, metadata={"CreationDate" if format == "pdf" else "Date": None})
    return stream.getvalue()


def as_inline_svg(figure: Figure, name: str, description: str) -> str:
    """Markup with real text, no style attribute (the page's policy bars them) and ids of its own."""
    stream = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser brings the fonts
        figure.savefig(stream, format="svg", transparent=True)
    root = ElementTree.fromstring(stream.getvalue())
    for element in list(root.iter()):
        element[:] = [child for child in element if _local(child.tag) not in ("metadata", "style")]
        element.tag, element.tail = _local(element.tag), None
        attributes = {_local(key): value for key, value in element.attrib.items()}
        styles = re.findall(r"([\w-]+): *([^;]+)", attributes.pop("style", ""))
        element.attrib = {
            key: _own_id(key, value, name)
            for key, value in (attributes | dict(styles)).items()
            if key != "font-family" and (key, element.tag) != ("id", "g")
        }
    root.attrib = {"viewBox": root.attrib["viewBox"], "role": "img", "aria-label": short(description, 300)}
    return ElementTree.tostring(root, encoding="unicode")


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _own_id(key: str, value: str, name: str) -> str:
    if key == "id":
        return f"{name}-{value}"
    return value.replace("#", f"#{name}-") if key in ("href", "clip-path") else value
