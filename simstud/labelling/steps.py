"""Find equalities that are false under every fair reading."""

import math
import re
from collections.abc import Callable, Iterator
from fractions import Fraction

from simstud.labelling.algebra import solve
from simstud.labelling.expressions import Expression, apply, as_written, evaluate
from simstud.labelling.rounding import Roundings, rounds_to
from simstud.labelling.sentences import Chain, Sentence, Side
from simstud.labelling.tokens import Token, spell
from simstud.labelling.units import Unit

_DISOWNED = re.compile(
    r"\b(?:wrong|incorrect(?:ly)?|mistaken?|false|slip|(?<!no )error|not true|impossible|contradiction|not that"
    r"|(?:does ?n[o']t|do ?n[o']t) (?:work|hold|write|say)|if you (?:got|wrote|said))\b"
    r"|\?$|✗|❌"
)
_REMAINDER = re.compile(r"remain|left ?over|\d ?r ?\d")
_RETRACTED = re.compile(
    r"^\W*(?:wait|oops|no\b|nope|sorry|actually|correction|i mean|hmm|that'?s (?:not|wrong))"
)
_ROUNDS = re.compile(r"\bround|\bwhole\b|\bfull\b|\bceil|\bfloor|nearest")
_SUPPOSES = re.compile(
    r"\b(?:if|try|tried|trying|test|guess|suppose|let|when|for|at|case|or|another|other|second|similarly|now"
    r"|check|assum\w+|round\w*|wait|but|however|instead|next|and)\b"
)
_COMPARATIVES = {
    "more",
    "less",
    "fewer",
    "short",
    "under",
    "above",
    "below",
    "away",
    "too",
    "than",
    "off",
    "of",
}
_OPENERS = {
    "so",
    "then",
    "and",
    "is",
    "thus",
    "hence",
    "therefore",
    "because",
    "since",
    "that",
    "get",
    "gives",
}


def false_steps(sentences: list[Sentence], roundings: Roundings) -> list[str]:
    """Each false step, in words a reader can check."""
    found = []
    standing = [
        sentence
        for sentence, following in zip(sentences, [*sentences[1:], None], strict=False)
        if not _DISOWNED.search(sentence.lower) and not (following and _RETRACTED.search(following.lower))
    ]
    for sentence in standing:
        for chain in sentence.chains:
            for index in range(len(chain.links)):
                if _is_false(chain, index, sentence, roundings):
                    left, right = chain.sides[index : index + 2]
                    found.append(
                        f"{show(left.expression)} {chain.links[index].text} {show(right.expression)}"
                    )
    return list(dict.fromkeys([*found, *_false_algebra(standing)]))


def show(expression: Expression, *, inner: bool = False) -> str:
    token, parts = expression.token, [show(operand, inner=True) for operand in expression.operands]
    if not parts:
        return spell(token.value) if token.spoken else token.text
    if len(parts) == 1:
        return f"-{parts[0]}" if expression.op == "negate" else f"{expression.op}({parts[0]})"
    if expression.op == expression.operands[0].op != "^":
        parts[0] = parts[0][1:-1]
    text = f" {expression.op} ".join(parts)
    return f"({text})" if inner else text


def _is_false(chain: Chain, index: int, sentence: Sentence, roundings: Roundings) -> bool:
    left, right, link = chain.sides[index], chain.sides[index + 1], chain.links[index]
    if left.value is None or right.value is None or left.value == right.value:
        return False
    if link.text not in ("=", "≈"):
        return False
    if left.number and right.number and _slips_in_time(left, link, right):
        return True
    if not _is_claim(left, link, right, first=index == 0):
        return False
    if (
        left.expression.op == "/"
        and right.value == math.floor(left.value)
        and _REMAINDER.search(sentence.lower)
    ):
        return False
    readings: list[Callable[[Token], Fraction]] = [as_written, roundings.meant, _face, _in_base_units]
    lefts = {evaluate(left.expression, read) for read in readings} | set(_informal_values(left, link))
    rights = {evaluate(right.expression, read) for read in readings}
    rough = link.text == "≈" or bool(_ROUNDS.search(sentence.lower))
    for value in lefts:
        if value is None:
            continue
        if value in rights or _is_rounded(value, left, right, rough=rough):
            return False
        if (index + 2 < len(chain.sides) or link.spoken) and _runs_on(value, right):
            return False
    return not _changes_unit(left, right)


def _slips_in_time(left: Side, link: Token, right: Side) -> bool:
    """ "2/3 of an hour is 45 minutes" is a slip. "1 day = 8 hours" is too far off to be one."""
    units = left.last.unit, right.last.unit
    plain = not (left.partial or right.partial or link.loose or any(unit.per for unit in units))
    if not plain or len(right.last.label) != 1 or right.after.word in ("than", "and", "plus", "at", "of"):
        return False
    if units[0] == units[1] or any(unit.dimension != "time" or unit.name == "week" for unit in units):
        return False
    assert left.value is not None and right.value is not None
    exact = left.value * units[0].size / units[1].size
    near = left.value != 1 and exact > 0 and Fraction(2, 3) < right.value / exact < Fraction(7, 4)
    return (
        near
        and abs(exact - right.value) > exact / 100
        and not rounds_to(exact, right.last)
        and link.text == "="
    )


def _is_claim(left: Side, link: Token, right: Side, *, first: bool) -> bool:
    """Whether the two sides are said to be the same number. "1 hour = 10 miles" only pairs them."""
    parts = [*left.expression.walk(), *right.expression.walk()]
    if left.partial or right.partial or link.loose or any(part.token.loose for part in parts):
        return False
    ratios = [part for part in parts if part.op == ":"]
    if ratios and (ratios != [left.expression, right.expression] or len(parts) != 6):
        return False
    if link.spoken and _COMPARATIVES & {right.after.word, *right.last.label[:1]}:
        return False
    if number := left.number:
        units = left.last.unit, right.last.unit
        if units[0] != units[1] and (all(units) or (first and number.form != "fraction")):
            return False
        if link.spoken:
            return False
        if not first:
            return True
        if number.form in ("fraction", "mixed"):
            return left.last.label[:1] == right.last.label[:1] or not (units[0] or units[1].dimension)
        if number.form == "percent" and right.last.form != "decimal" and right.last.form != "fraction":
            return False
        introduced = left.before.kind != "word" or left.before.word in _OPENERS
        same_thing = left.last.label == right.last.label and (bool(units[0]) or number.form != "whole")
        if number.form == "percent":
            # "5% = 2.5" may be five percent of 50, but "35% = 3.5" has slipped its decimal point.
            slipped = right.value in (number.value * 10, number.value / 10) or right.last.form == "fraction"
            return introduced and same_thing and slipped
        return introduced and (same_thing or (right.number is None and not left.last.label))
    terms = [token for token in left.expression.numbers() if token.unit]
    # "3 dimes + 2 nickels = 40 cents" adds values that it does not write.
    counted = left.expression.op in "+-" and terms and not any(token.unit.dimension for token in terms)
    return not (counted and right.last.unit.dimension and len({token.unit for token in terms}) > 1)


def _face(token: Token) -> Fraction:
    return token.face


def _in_base_units(token: Token) -> Fraction:
    return token.value * token.unit.size


def _informal_values(side: Side, link: Token) -> Iterator[Fraction | None]:
    """Readings that people mean though the notation does not say so."""
    expression = side.expression
    if len(expression.operands) != 2:
        return
    first, second = (evaluate(operand) for operand in expression.operands)
    if first is None or second is None:
        return
    if expression.op in "+-" and expression.operands[1].token.form == "percent":
        yield apply(expression.op, first, first * second)  # 50 + 10% = 55
    if link.spoken:
        leaves, signs = expression.numbers(), list(_signs(expression))
        if len(signs) == len(leaves) - 1 > 1:
            value: Fraction | None = leaves[0].value
            for sign, leaf in zip(signs, leaves[1:], strict=True):
                value = None if value is None else apply(sign, value, leaf.value)
            yield value  # speech has no brackets: "nine minus one over two is four"
            yield apply(signs[-1], leaves[-2].value, leaves[-1].value)
    if expression.op == "/" and (divisor := expression.operands[1].token).parts and not divisor.spoken:
        if expression.token.glued and divisor.glued and divisor.parts[0]:
            yield first / divisor.parts[0] / divisor.parts[1]


def _signs(expression: Expression) -> Iterator[str]:
    if len(expression.operands) == 2:
        yield from _signs(expression.operands[0])
        yield expression.op
        yield from _signs(expression.operands[1])


def _is_rounded(value: Fraction, left: Side, right: Side, *, rough: bool) -> bool:
    assert right.value is not None
    if left.number and rounds_to(right.value, left.number):
        return True
    if rough and abs(value - right.value) <= abs(value) / 50:
        return True
    if right.number is None:
        # "66 / (15/4) = 66 * 0.267" rounds inside the calculation.
        finest = (
            max(token.places for token in right.expression.numbers()) if right.expression.numbers() else 0
        )
        return finest > 2 and abs(value - right.value) <= abs(value) / 200
    if rounds_to(value, right.number):
        return True
    if right.number.form == "percent":
        return abs(value - right.number.face) * 10 ** (right.number.places - 2) <= Fraction(1, 2)
    if right.value.denominator != 1 or right.number.form != "whole":
        return False
    if rough or left.number:
        return right.value in (math.floor(value), math.ceil(value))
    return abs(value - right.value) <= min(Fraction(1, 2), abs(value) / 20)


def _runs_on(value: Fraction, right: Side) -> bool:
    """The running "3 * 4 = 12 + 1 = 13", whose middle side starts from the left side's value."""
    part = right.expression
    if any(evaluate(operand) == value for operand in part.operands):
        return True
    while part.operands:
        part = part.operands[0]
        if evaluate(part) == value or (part.op == "number" and rounds_to(value, part.token)):
            return True
    return bool(part.token.parts and part.token.parts[0] == value)


def _changes_unit(left: Side, right: Side) -> bool:
    """Whether the right side is the left in another unit that one of them names."""
    assert left.value is not None and right.value is not None
    units = {token.unit for token in left.expression.numbers()} | {left.last.unit}
    target = right.last.unit
    sizes = {Unit(name).size / target.size for unit in units for name in unit if Unit(name).dimension}
    if target.name == "cent" or target.name == "dollar":
        sizes.add(Unit("dollar").size / target.size)
    return bool(target.dimension) and any(left.value * size == right.value for size in sizes)


def _false_algebra(sentences: list[Sentence]) -> Iterator[str]:
    """Equations that do not follow from the one just before, as "4x = 96" and then "x = 25"."""
    last: tuple[str, Fraction, str, int] | None = None
    for place, sentence in enumerate(sentences):
        if _SUPPOSES.search(re.sub(r"(?:solv\w+ for|and (?=[a-z] =))", "", sentence.lower)):
            last = None
            if "solv" not in sentence.lower and not sentence.lower.startswith(("now", "next")):
                continue
        for chain in sentence.chains:
            if not chain.links:
                continue
            left, right = chain.sides[:2]
            names = left.expression.variables() | right.expression.variables()
            if not names:
                continue
            roots = {}
            if len(names) == 1 and chain.links[0].text == "=" and _is_plain_equation(chain):
                roots = solve(left.expression, right.expression, {})
            previous, last = last, None
            for name, root in roots.items():
                text = f"{show(left.expression)} = {show(right.expression)}"
                if previous and previous[0] == name and place - previous[3] <= 2:
                    if not _agree(previous[1], root, chain):
                        yield f"{previous[2]} does not give {text}"
                if "variable" not in (left.expression.op, right.expression.op):
                    last = name, root, text, place


def _is_plain_equation(chain: Chain) -> bool:
    parts = [part for side in chain.sides[:2] for part in side.expression.walk()]
    unsure = any(part.token.loose or part.token.text in ("π", "?") or part.op == "^" for part in parts)
    return not (unsure or chain.links[0].spoken or any(side.partial for side in chain.sides[:2]))


def _agree(first: Fraction, second: Fraction, chain: Chain) -> bool:
    if first in (second, second * 100) or any(side.value == first for side in chain.sides):
        return True
    if first.denominator != 1 and second in (math.floor(first), math.ceil(first)):
        return True
    numbers = [token for side in chain.sides[:2] for token in side.expression.numbers()]
    if any(first * size == second for token in numbers for size in (token.unit.size, 60) if token.unit):
        return True
    return any(token.places for token in numbers) and abs(first - second) <= abs(first) / 50
