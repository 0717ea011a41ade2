"""The vocabulary of general problem-solving methods, which no particular problem defines."""

import re
from collections.abc import Iterator
from fractions import Fraction

from simstud.labelling.sentences import Sentence
from simstud.labelling.tokens import Token

GRAPH, TABLE, TRIAL, LISTING = "graph", "table", "trial", "listing"

_METHODS = {
    GRAPH: r"\bgraph|\bplot|\baxis\b|\baxes\b|coordinate|\borigin\b|intersect|\blines? (?:\w+ )?(?:cross|through|meet)",
    TABLE: r"\btable\b|\bchart\b|\bcolumn|^\| ",
    TRIAL: r"\bguess|\btr(?:y|ied|ying|ial)\b|\btoo (?:small|big|high|low|large|much|many|few|little)|not enough",
    "cross": r"\bcross.?(?:multipl|product|wise)|criss|diagonal|multiply across|butterfly|extremes|rule of three",
    "proportion": r"proportion|\b(?:equivalent|equal|two|same) ratios?\b|\bis to\b",
    "reciprocal": r"reciprocal|\bflip|\binvert|\binverse|upside",
    "unit rate": r"unit (?:rate|price|cost)|\b(?:per|each|every|one single|a single|just one)\b",
    "scaling": r"\bfactor\b|\bscal(?:e|ed|ing)\b|\btimes as\b|\btimes (?:more|bigger|larger|longer)|same thing|\bbatch",
    "common multiple": r"common (?:multiple|denominator)|\blc[md]\b",
    "decimal": r"decimal|calculator",
    "repetition": r"increment|repeated|\bkeep adding|recursi|running total|\bcount(?:ed|ing)? (?:by|up|on)|at a time",
    "substitution": r"substitut|\bplug",
    "elimination": r"eliminat|cancel|subtract\w* (?:the )?(?:\w+ )?equation|add\w* (?:the )?(?:\w+ )?equations",
    "distribution": r"distribut|expand",
    "supposition": r"pretend|suppose|imagine|\bif (?:all|every)",
    "drawing": r"\bdr[ae]w|picture|diagram|\btape\b|bar model|number line",
    "splitting": r"\bsplit|\bbreak\w* (?:\w+ ){0,3}(?:into|up)|separately|\bcut\b|decompos",
}
_PATTERNS = {name: re.compile(pattern) for name, pattern in _METHODS.items()}
_DECLINES = {"without", "instead", "rather", "avoid", "avoiding", "no", "not", "don't", "never", "unlike"}
_MIN_PROGRESSION = 4


def asserted(sentence: Sentence) -> list[Token]:
    """The tokens of a sentence, without clauses such as "rather than finding her speed"."""
    kept, declining = [], False
    for index, token in enumerate(sentence.tokens):
        if token.word in _DECLINES:
            following = sentence.tokens[index + 1].word if index + 1 < len(sentence.tokens) else ""
            declining = following != "enough" and (
                token.word not in ("instead", "rather") or following in ("of", "than")
            )
        elif token.text in (",", ":", ";") or token.word in ("so", "but"):
            declining = False
        if not declining:
            kept.append(token)
    return kept


def methods_named(tokens: list[Token]) -> Iterator[str]:
    text = " ".join(token.word for token in tokens[:200])
    return (name for name, pattern in _PATTERNS.items() if pattern.search(text))


def counts_up(values: list[Fraction]) -> bool:
    """Whether the values hold a run with a constant step, as a table or skip counting does."""
    sizes = sorted({round(float(value), 9) for value in values[:80]})
    present = set(sizes)
    for index, first in enumerate(sizes):
        for second in sizes[index + 1 : index + 6]:
            step = second - first
            run = all(round(first + n * step, 9) in present for n in range(2, _MIN_PROGRESSION))
            if run and (step != 1 or first > 4):
                return True
    return False
