"""The names that a problems file may use for each field."""

from collections.abc import Mapping


def _aliases(spellings: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
    return {alias: name for name, others in spellings.items() for alias in (name, *others)}


PROBLEM = _aliases(
    {
        "id": ("problem id", "problem number", "problem no", "question id", "question number", "number"),
        "text": ("problem text", "problem statement", "question text", "statement", "prompt"),
        # The statement where there is no `text`, else the id where there is no `id`.
        "problem": (),
        "question": (),
        "answer": ("correct answer", "final answer", "expected answer", "answer key"),
        "unit": ("units",),
        "topic": (),
        "students": ("n students", "number of students", "total students"),
        "strategies": ("codebook",),
        "related_examples": (),
    }
)

_OF_STRATEGY = {
    "name": ("strategy name",),
    "description": ("strategy description",),
    "examples": ("example",),
    "student_share": ("share", "shares", "student shares", "share of students", "proportion"),
    "percent": ("percentage", "share %", "student share %", "% of students", "students %"),
    "count": ("counts", "student count", "frequency", "n"),
    "formulas": ("formula",),
    "cues": ("cue",),
}

STRATEGY = _aliases(_OF_STRATEGY | {"id": ("strategy", "strategy id"), "students": ()})

# In a flat table, a row holds a problem, one of its strategies, or both.
STRATEGY_COLUMNS = _aliases(_OF_STRATEGY | {"strategy": ("strategy id",)})
