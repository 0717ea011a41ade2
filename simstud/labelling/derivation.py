"""Trace where each number of a solution came from, back to the problem's givens."""

import re
from dataclasses import dataclass
from fractions import Fraction

from simstud.labelling.algebra import constant_value, solve
from simstud.labelling.computation import (
    CANCEL,
    CONSTANT,
    GIVEN,
    ROUND,
    SOLVE,
    UNEXPLAINED,
    Node,
    equation_form,
    form_of,
)
from simstud.labelling.expressions import Expression, apply
from simstud.labelling.inference import Operand, infer, named_operations, operation_costs, unstated_results
from simstud.labelling.question import MULTIPLES, Question
from simstud.labelling.rounding import Roundings
from simstud.labelling.sentences import Chain, Sentence
from simstud.labelling.tokens import Token, stem
from simstud.labelling.units import Unit, conversion_factors, measure_name

_MAX_INFERENCES = 80
_MAX_STEPS = 600
_MAX_INSTRUCTIONS = 8
_RECENT = 24
_ONE = Fraction(1)
_NOUNS = {
    "money": {"cost", "pric", "money"},
    "time": {"tim", "duration"},
    "length": {"distanc", "length", "width"},
    "area": {"area"},
}


@dataclass(frozen=True)
class Derivation:
    root: Node | None  # how the answer came about
    steps: list[Node]  # every step, whether or not it leads to the answer


def derive(
    sentences: list[Sentence], question: Question, roundings: Roundings, target: Fraction | None
) -> Derivation:
    """Without a target, the root is the last step."""
    tracer = _Tracer(sentences, question, roundings, target)
    for place in range(len(sentences)):
        if len(tracer.steps) < _MAX_STEPS:
            tracer.read(place)
    if target is None:
        return Derivation(tracer.steps[-1] if tracer.steps else None, tracer.steps)
    return Derivation(tracer.answer(target), tracer.steps)


class _Tracer:
    def __init__(
        self, sentences: list[Sentence], question: Question, roundings: Roundings, target: Fraction | None
    ) -> None:
        self.sentences, self.question, self.meant, self.target = sentences, question, roundings.meant, target
        self.leaves = {value: Node(GIVEN, value) for value in sorted(question.values | question.pieces)}
        units = {name for s in sentences for t in s.tokens if (name := measure_name(t.text))}
        self.factors = conversion_factors(units | set(question.setting.units))
        for value in sorted({_ONE, Fraction(2), Fraction(100), *self.factors}):
            self.leaves.setdefault(value, Node(CONSTANT, value))
        self.known: dict[Fraction, Node] = {}  # values that the solution brought in or worked out again
        self.mentions: dict[Fraction, int] = {}  # the latest place of each value
        self.used: set[Node] = set()
        self.steps: list[Node] = []
        self.bindings = _bindings(sentences)
        self.unstated: list[Operand] = []
        self.instructions: list[tuple[list[str], list[Operand], int]] = []
        self.place = self.inferences = 0

    def read(self, place: int) -> None:
        self.place = place
        sentence, steps_before = self.sentences[place], len(self.steps)
        for chain in sentence.chains:
            self._equation(chain)
            for index, side in enumerate(chain.sides):
                node = self._build(side.expression, is_result=index > 0 and side.number is not None)
                if node is None and side.expression.operands and index == 0 and len(chain.sides) > 1:
                    self._cancellation(side.expression)
        ops = named_operations(sentence)
        if ops and len(self.steps) == steps_before and len(self.instructions) < _MAX_INSTRUCTIONS:
            self.instructions.append((ops, self._operands(), place))

    def answer(self, target: Fraction) -> Node | None:
        root = self.known.get(target)
        if self.question.rounds and target.denominator == 1:
            # A rounded answer may equal an earlier number by chance.
            for node in reversed(self.steps):
                near = node.value.denominator != 1 and abs(node.value - target) < 1
                if near and node.doubt < 3 and (root is None or root.guess or node.place >= root.place):
                    first = self.known.get(node.value, node)
                    return Node(ROUND, target, (first,), max(first.place, node.place))
        if root is None or root.guess:
            self._follow_instructions()
            options = [root, self._infer(target, 0.0) if self.sentences else None]
            options += [operand.node for operand in self.unstated if operand.node.value == target]
            root = min((o for o in options if o and o.operands), key=lambda o: o.doubt, default=None)
        return root

    def _build(self, expression: Expression, *, is_result: bool = False) -> Node | None:
        if expression.op == "number":
            return self._number(expression.token, is_result=is_result)
        built = [self._build(operand) for operand in expression.operands]
        operands = tuple(node for node in built if node)
        if not operands or len(operands) < len(built):
            return None
        op = expression.op.replace(":", "/")
        value = apply(op, *(node.value for node in operands))
        if value is None:
            return None
        for node in operands:
            if node.value == value and op != "-":
                return node  # times 1, or plus 0
        if len(operands) == 2 and operands[0] is operands[1] and value != 1:
            operands = operands[0], self.leaves.get(operands[0].value, operands[0])
        if op in ("ceil", "floor"):
            op = ROUND
        tokens = tuple(o.token if o.op == "number" else None for o in expression.operands)
        return self._record(Node(op, value, operands, self.place, tokens=tokens))

    def _record(self, node: Node) -> Node:
        """Keep a step. A value's first written derivation stands; an inferred one gives way."""
        self.steps.append(node)
        self.used.update(node.operands)
        self.mentions[node.value] = self.place
        earlier = self.known.get(node.value)
        better = earlier is None or (
            earlier.guess > 0 and (not node.guess or node.doubt < earlier.doubt - 0.2)
        )
        if better and node.value not in node.ancestors:
            self.known[node.value] = node
        return node

    def _number(self, token: Token, *, is_result: bool) -> Node:
        value = self.meant(token)
        node = self.known.get(value)
        if node and value in self.question.values and self._restates_given(token):
            node = None
        settled = node is not None and not node.guess
        if not settled and (quotient := self._quotient(token, is_result=is_result)):
            return self._record(quotient)
        given = value in self.question.values or (value in self.leaves and not self._is_news(token))
        if (node is None and not given) or (value == self.target and not settled):
            slack = 10.0**-token.places * 0.6 if token.places > 1 + 2 * (token.form == "percent") else 0.0
            inferred = self._infer(value, slack)
            if inferred and (value == self.target or value not in self.leaves or inferred.guess < 1):
                self._record(inferred)
            node = self.known.get(value)
        self.mentions[value] = self.place
        if node is None and token.form == "percent" and token.face in self.known:
            node = Node("/", value, (self.known[token.face], self.leaves[Fraction(100)]), self.place)
        if node is None and value not in self.leaves:
            node = self.known[value] = Node(UNEXPLAINED, value, place=self.place, guess=2.5)
        return node or self.leaves[value]

    def _is_news(self, token: Token) -> bool:
        """Whether a number that could be a constant, such as 2 or 60, may be a result here."""
        return (
            token.value not in self.factors
            and token.value not in (1, 100)
            and token.value not in self.mentions
        )

    def _restates_given(self, token: Token) -> bool:
        same = [given for given in self.question.givens if given.value == token.value]
        return (
            bool(token.unit.name) and not token.unit.per and any(given.unit == token.unit for given in same)
        )

    def _quotient(self, token: Token, *, is_result: bool) -> Node | None:
        """A written fraction is a division when both its terms are numbers already in play."""
        if token.form != "fraction" or not token.parts or token.parts[1] == 1:
            return None
        if any(given.parts == token.parts for given in self.question.givens):
            return None
        terms = [Fraction(part) for part in token.parts]
        unit_fractions = {1 / value for value in self.known if value.numerator == 1}
        sure = [
            term in self.question.values or term in self.known or term in unit_fractions for term in terms
        ]
        plausible = [
            s or term in self.factors or term in (1, 100) for s, term in zip(sure, terms, strict=True)
        ]
        if not (all(plausible) and any(sure)):
            if is_result or token.spoken or token.value.denominator != 1:
                return None
        whole = [Token("number", str(term), value=term) for term in terms]
        operands = tuple(self._number(term, is_result=False) for term in whole)
        return Node("/", token.value, operands, self.place, guess=0.0)

    def _equation(self, chain: Chain) -> None:
        if not chain.links or chain.links[0].text == "≠":
            return
        left, right = (side.expression for side in chain.sides[:2])
        names = left.variables() | right.variables()
        bare = "variable" in (left.op, right.op)
        if not names or (bare and len(names) == 1 and not (left.variables() and right.variables())):
            return
        form = equation_form(left, right)
        if form in self.question.equations:
            return
        roots = solve(left, right, {})
        if not roots and len(names) > 1:
            for name in sorted(names)[:4]:
                others = {other: self.bindings[other] for other in names - {name} if other in self.bindings}
                roots |= solve(left, right, others) if len(others) == len(names) - 1 else {}
        numbers = [token for side in (left, right) for token in side.numbers()]
        for root in roots.values():
            if len(names) > 1 and len(roots) > 1 and root != self.target:
                continue
            operands = tuple(self._number(token, is_result=False) for token in numbers) or (
                self.leaves[_ONE],
            )
            self._record(Node(SOLVE, root, operands, self.place, 0.3 * bare, form))

    def _cancellation(self, expression: Expression) -> None:
        value = constant_value(expression)
        operands = tuple(self._number(token, is_result=False) for token in expression.numbers())
        if value is not None and operands:
            self._record(Node(CANCEL, value, operands, self.place, form=form_of(expression)))

    def _infer(self, value: Fraction, slack: float) -> Node | None:
        self.inferences += 1
        if self.inferences > _MAX_INFERENCES:
            return None
        sentence = self.sentences[self.place]
        costs = operation_costs(sentence, self.sentences[self.place - 1] if self.place else None)
        if self.question.rounds or "round" in sentence.lower:
            costs[ROUND] = 0.0
        operands = self._operands()
        node = infer(value, slack, operands, costs, self.place)
        if self.instructions and (node is None or node.guess > 1.5):
            self._follow_instructions()
            options = [node, *(o.node for o in self.unstated if o.node.value == value)]
            options.append(infer(value, slack, operands + self.unstated[-40:], costs, self.place))
            node = min((o for o in options if o), key=lambda o: o.doubt, default=None)
        return node

    def _follow_instructions(self) -> None:
        """Carry out the operations that were named without a result."""
        for ops, operands, place in self.instructions:
            results = list(unstated_results(ops, operands + self.unstated, place))
            for earlier in self.unstated:
                earlier.cost += 0.1
            self.unstated += [Operand(r.node, 0.1 + r.cost * 0.5, r.size) for r in results]
            self.unstated = self.unstated[-120:]
        self.instructions = []

    def _operands(self) -> list[Operand]:
        """What the current sentence could be working with."""
        sentence = self.sentences[self.place]
        words = {stem(token.text) for token in sentence.tokens if token.kind == "word"}
        costs = {value: 1.3 if value in self.question.values else 1.7 for value in self.leaves}
        costs |= dict.fromkeys(self.factors - self.question.values, 0.8)
        costs[_ONE] = 0.2 if re.search(r"recipro|flip|inver|upside|whole", sentence.lower) else 1.1
        for given in self.question.givens:
            if words & (
                {*map(stem, given.label[:3])} - {"of"}
                | _NOUNS.get(Unit(given.unit.name).dimension or "", set())
            ):
                costs[given.value] = 0.9
        for value, place in list(self.mentions.items())[-_RECENT:]:
            costs[value] = min(costs.get(value, 2.0), min(0.35 * (self.place - place), 0.9))
        order = {self.meant(token): n for n, token in enumerate(sentence.numbers[:_RECENT], 1)}
        costs |= {value: min(costs[value], 0.1) for value in order if value in costs}
        named = {Fraction(MULTIPLES[word]) for word in words if word in MULTIPLES}
        named |= {Fraction(2)} if "half" in sentence.lower else set()
        costs |= dict.fromkeys(sorted(named), -0.05)
        operands = []
        for value, cost in costs.items():
            node = self.known.get(value) or self.leaves.get(value) or Node(CONSTANT, value)
            fresh = bool(node.operands) and node not in self.used
            cost += 0.3 * node.doubt - 0.35 * fresh
            operands.append(Operand(node, cost, float(value), order.get(value, 0)))
        return operands


def _bindings(sentences: list[Sentence]) -> dict[str, Fraction]:
    """The values given to variables, as in "b = 1"."""
    bound = {}
    for sentence in sentences:
        for chain in sentence.chains:
            first, last = chain.sides[0].expression, chain.sides[-1]
            if first.op == "variable" and last.value is not None:
                bound[first.token.text] = last.value
    return bound
