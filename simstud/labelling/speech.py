"""Put spoken arithmetic into the order of written arithmetic, and drop what a speaker takes back."""

from dataclasses import replace
from fractions import Fraction

from simstud.labelling.tokens import Token, at, word_set

# The verb's operation, and the words that may join its operands.
_VERBS = {
    form: (op, word_set(joins))
    for forms, op, joins in (
        ("multiply multiplied multiplying", "*", "by and with"),
        ("divide divided dividing", "/", "by"),
        ("add added adding", "+", "and to"),
        ("subtract subtracted subtracting take took taking", "-", "from"),
    )
    for form in forms.split()
}
_POWERS = {"squared": 2, "cubed": 3}
_POINTERS = word_set("the that those these her his their your my")
_CORRECTIONS = (
    ("i", "mean"),
    ("no", "wait"),
    ("or", "rather"),
    ("no", "sorry"),
    ("sorry",),
    ("no",),
    ("wait",),
)


def without_slips(tokens: list[Token]) -> list[Token]:
    """ "Thirty-five, I mean forty-five" is forty-five."""
    kept: list[Token] = []
    for token in tokens:
        if token.kind == "number" and (start := _slip_start(kept)) is not None:
            del kept[start:]
        kept.append(token)
    return kept


def _slip_start(kept: list[Token]) -> int | None:
    words: list[str] = []
    for index in range(len(kept) - 1, max(len(kept) - 7, -1), -1):
        if kept[index].kind == "number":
            paused = at(kept, index + 1).kind == "mark" or len(words) > 1
            return index if paused and tuple(words) in _CORRECTIONS else None
        if kept[index].kind != "mark":
            words.insert(0, kept[index].word)
    return None


def with_powers(tokens: list[Token]) -> list[Token]:
    """Write "five squared" as 5^2. In "five meters squared" the word belongs to the unit."""
    found: list[Token] = []
    for token in tokens:
        if token.word in _POWERS and at(found, len(found) - 1).kind in ("number", "close"):
            power = _POWERS[token.word]
            found += [Token("operator", "^", spoken=True), Token("number", str(power), value=Fraction(power))]
        else:
            found.append(token)
    return found


def with_infix(tokens: list[Token]) -> list[Token]:
    """Write "divide 12 cups by the 4 cups" as 12 / 4. Labels must be folded into their numbers already."""
    found: list[Token] = []
    index = 0
    while index < len(tokens):
        found.append(tokens[index])
        written, index = _infix(tokens, index) or ([], index + 1)
        found += written
    return found


def _infix(tokens: list[Token], verb: int) -> tuple[list[Token], int] | None:
    if tokens[verb].word not in _VERBS or at(tokens, verb - 1).kind in ("number", "variable", "close"):
        return None
    op, joins = _VERBS[tokens[verb].word]
    first = verb + 1 + (at(tokens, verb + 1).word in _POINTERS)
    second = first + 2 + (at(tokens, first + 2).word in _POINTERS)
    left, right, after = at(tokens, first), at(tokens, second), at(tokens, second + 1)
    if left.kind != "number" or right.kind != "number" or at(tokens, first + 1).word not in joins:
        return None
    goes_on = after.kind in ("operator", "open", "variable", "number") or after.word in (
        "times",
        "over",
        "plus",
    )
    if goes_on or (op == "+" and after.word == "and" and at(tokens, second + 2).kind == "number"):
        return None
    sign = replace(tokens[first + 1], kind="operator", text=op, spoken=True)
    swapped = op == "-" or tokens[first + 1].word == "to"
    return ([right, sign, left] if swapped else [left, sign, right]), second + 1
