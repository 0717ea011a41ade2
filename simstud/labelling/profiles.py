"""Describe a solution, or a codebook's example, as weighted traits that can be compared."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from simstud.labelling.computation import CANCEL, ROUND, SOLVE, Node, equation_form, key_of, terms
from simstud.labelling.derivation import Derivation
from simstud.labelling.expressions import Expression
from simstud.labelling.methods import LISTING, asserted, counts_up, methods_named
from simstud.labelling.question import Question
from simstud.labelling.rounding import Roundings
from simstud.labelling.sentences import Chain, Sentence
from simstud.labelling.tokens import Token, spell, stem
from simstud.labelling.units import measure_name

# The steps taken; their outline, whatever the numbers; the numbers reached on the way; the equations set up;
# the general methods named; and the wording.
VIEWS = ("steps", "outline", "numbers", "equations", "methods", "words")

_OFF_PATH = 0.45
_AFTERWARDS = 0.35
_SIGNS = {
    "*": "multiply",
    "/": "divid",
    "÷": "divid",
    "+": "add",
    "-": "subtract",
    "times": "multiply",
    "plus": "add",
    "minus": "subtract",
}
_FILLER_WORDS = set(
    "the a an and or of to is are was be it its that this so we you she he they i her his their your our my "
    "for in on at with as will would can let's let us then now there here which what how have has had do does "
    "need needs therefore thus hence answer final step solution okay since because get find she's it's that's "
    "you're we'll first next hint feedback subproblem problem know given calculate determine".split()
)


@dataclass(frozen=True)
class Profile:
    traits: dict[str, dict[str, float]]  # by view
    key: str | None
    certainty: float  # that the computation was read rightly, from 0 to 1
    phrases: str  # the stems in order, for cues


class _Traits:
    def __init__(self) -> None:
        self.views: dict[str, dict[str, float]] = defaultdict(dict)

    def add(self, view: str, trait: str, weight: float) -> None:
        traits = self.views[view]
        traits[trait] = max(traits.get(trait, 0.0), weight)


def profile_of(
    sentences: list[Sentence], derivation: Derivation, question: Question, roundings: Roundings
) -> Profile:
    traits, root = _Traits(), derivation.root
    end = root.place if root and not root.guess else len(sentences)
    answer = root.value if root else None
    path = set(root.walk()) if root else set()
    for step in [*derivation.steps, *(root.walk() if root else ())]:
        weight = 1.0 if step in path else _OFF_PATH * (1 if step.place <= end else 0.5)
        _add_step(traits, step, weight * _trust(step.guess), on_path=step in path)
        if step in path and step.operands and step.value != answer and step.value not in question.values:
            traits.add("numbers", spell(step.value), _trust(step.guess))
    phrases, values, equations = [], [], 0
    for place, sentence in enumerate(sentences):
        weight = 1.0 if place <= end else _AFTERWARDS
        tokens = asserted(sentence)
        for method in methods_named(tokens):
            traits.add("methods", method, 1.0 if place <= end + 1 else 0.6)
        phrases.append(_add_words(traits, tokens, weight, question))
        for token in sentence.numbers:
            value = roundings.meant(token)
            values.append(value)
            if value != answer:
                _add_number(traits, token, value, weight, question)
        for chain in sentence.chains:
            equations += _add_equation(traits, chain, weight * (0.5 if equations else 1.0), question, answer)
    if counts_up(values) and len(set(values) - question.values) > 2:
        traits.add("methods", LISTING, 1.0)
    certainty = _trust(root.doubt) if root else 0.0
    views = {view: traits.views[view] for view in VIEWS}
    return Profile(views, key_of(root) if root else None, certainty, f" {' | '.join(phrases)} ")


def _trust(guess: float) -> float:
    return 1 / (1 + 0.35 * guess * guess)


def _add_step(traits: _Traits, step: Node, weight: float, *, on_path: bool) -> None:
    if not step.operands or step.op == ROUND:
        return
    if step.op in (SOLVE, CANCEL):
        if on_path:
            traits.add("steps", step.op, weight)
            traits.add("steps", step.form, weight)
            traits.add("outline", step.op, weight)
        return
    names = [spell(operand.value) for operand in step.operands]
    traits.add("steps", f" {step.op} ".join(sorted(names) if step.op in "+*" else names), weight)
    if step.op == "/":
        _add_ratio(traits, names[0], names[1], weight * 0.5)
    for token in step.tokens:
        if token and token.unit and on_path:
            traits.add("words", f"{step.op} {spell(token.value)} {token.unit}", weight)
    if on_path:
        operands = terms(step) if step.op == "+" else step.operands
        kinds = [operand.op if operand.operands else spell(operand.value) for operand in operands]
        traits.add("outline", f"{step.op}({' '.join(sorted(kinds) if step.op in '+*' else kinds)})", weight)
        for kind in kinds:
            traits.add("outline", f"{step.op} {kind}", weight * 0.5)


def _add_ratio(traits: _Traits, top: str, bottom: str, weight: float) -> None:
    traits.add("steps", f"{top} : {bottom}", weight)
    traits.add("steps", " with ".join(sorted((top, bottom))), weight)


def _add_number(traits: _Traits, token: Token, value: Fraction, weight: float, question: Question) -> None:
    if value not in question.values and value not in (0, 1):
        traits.add("numbers", spell(value), weight * (0.5 if value in question.pieces else 1.0))
    forms = {(given.form, given.parts) for given in question.givens if given.value == value}
    if value.denominator != 1 and (token.form, token.parts) not in forms:
        written = "{}/{}".format(*token.parts) if token.parts and token.form == "fraction" else token.form
        traits.add("numbers", f"{spell(value)} as {written}", weight * (1.0 if forms else 0.4))
    if token.form == "percent" and not question.wants_percent:
        if all(given.form != "percent" for given in question.givens):
            traits.add("methods", "percent", weight)
    if token.unit:
        traits.add("words", f"{spell(value)} {token.unit}", weight)
        if token.unit.per:
            traits.add("words", str(token.unit), weight)


def _ratio(expression: Expression) -> tuple[str, str] | None:
    if expression.op == "number" and expression.token.form == "fraction" and expression.token.parts:
        top, bottom = expression.token.parts
        return str(top), str(bottom)
    if expression.op not in ("/", ":"):
        return None
    first, second = (_term(operand) for operand in expression.operands)
    return first, second


def _term(expression: Expression) -> str:
    if expression.variables():
        return "x"
    return spell(expression.token.value) if expression.op == "number" else "…"


def _add_equation(
    traits: _Traits, chain: Chain, weight: float, question: Question, answer: Fraction | None
) -> bool:
    if not chain.links:
        return False
    left, right = (side.expression for side in chain.sides[:2])
    ratios = [ratio for side in (left, right) if (ratio := _ratio(side))]
    names = left.variables() | right.variables()
    if len(ratios) == 2:
        stated = {spell(value) for value in question.values}
        corners = [term for ratio in ratios for term in ratio]
        filled_in = answer is not None and spell(answer) in corners and len(stated.intersection(corners)) >= 3
        if names or filled_in:
            traits.add("equations", "proportion", weight)
            for top, bottom in ratios:
                if "x" not in (top, bottom) or len(names) > 1:
                    _add_ratio(traits, top, bottom, weight)
                    traits.add("equations", " with ".join(sorted((top, bottom))), weight)
    assigns = "variable" in (left.op, right.op) and not (left.variables() and right.variables())
    if not names or assigns or not (left.operands or right.operands):
        return False
    form = equation_form(left, right)
    if form in question.equations:
        return False
    traits.add("equations", form, weight)
    if len(ratios) < 2:
        traits.add("equations", f"in {min(len(names), 2)} unknowns", weight)
        for token in (*left.numbers(), *right.numbers()):
            traits.add("equations", f"holds {spell(token.value)}", weight * 0.3)
    return True


def stems_of(tokens: list[Token]) -> list[str]:
    """Words by their roots, numbers by their values, and signs by their names."""
    stems = []
    for token in tokens:
        if token.kind == "number":
            stems.append(spell(token.value))
        elif token.kind == "word":
            stems.append(measure_name(token.text) or stem(token.text))
        elif token.kind == "operator":
            stems.append(token.text)
    return stems


def _add_words(traits: _Traits, tokens: list[Token], weight: float, question: Question) -> str:
    content = [t for t in tokens if t.word not in _FILLER_WORDS and (t.kind != "word" or len(t.text) > 1)]
    stems = [_SIGNS.get(word, word) for word in stems_of(content)]
    for word in stems:
        if word[0].isalpha():
            traits.add("words", word, weight)
            if measure_name(word) and word not in question.setting.units and word != "second":
                traits.add("methods", f"in {word}s", weight)
    for pair in zip(stems, stems[1:], strict=False):
        traits.add("words", " ".join(pair), weight * 0.7)
    return " ".join(stems_of(tokens))
