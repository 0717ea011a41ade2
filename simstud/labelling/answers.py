"""Find the answer that a solution commits to. The expected answer plays no part in the choice."""

import re
from dataclasses import dataclass
from fractions import Fraction

from simstud.labelling.question import Question
from simstud.labelling.sentences import Chain, Sentence, Side
from simstud.labelling.tokens import Token, spell, stem
from simstud.labelling.units import Unit, convert
from simstud.labelling.voice import checks

_ANNOUNCES = re.compile(
    r"\banswer\b(?! (?:in|as|the|this|to the nearest)\b[^:]*$)(?: \w+){0,5}? ?(?::|is\b|=|would be|will be|was\b)"
    r"|^(?:final )?answer\W*$"
)
_REVISES = re.compile(r"\b(?:wait|actually|oops|correction|mistake)\b")
_CONCLUDES = re.compile(r"^\W*(?:so|therefore|thus|hence|in total|altogether|in conclusion|finally)\b")
_CIRCUMSTANTIAL = {
    "for",
    "in",
    "with",
    "than",
    "from",
    "at",
    "by",
    "over",
    "after",
    "on",
    "every",
    "per",
    "all",
}
_CIRCUMSTANTIAL |= {"the", "those", "these", "each", "her", "his", "their", "row", "day", "when", "if", "of"}
_PREDICATES = {"is", "are", "be", "was", "needs", "need", "takes", "take", "so", "buy", "lasts", "=", ":"}
_DENIALS = {"not", "isn't", "never"}
_LOOKBACK = 5


@dataclass(frozen=True, eq=False)
class Answer:
    side: Side
    chain: Chain
    sentence: Sentence
    place: int
    rival: "Side | None" = None  # the other half of "either 24 or 36"

    @property
    def value(self) -> Fraction:
        assert self.side.value is not None
        return self.side.value

    @property
    def unit(self) -> Unit:
        return self.side.last.unit

    @property
    def is_percent(self) -> bool:
        return self.side.number is not None and self.side.number.form == "percent"

    @property
    def text(self) -> str:
        written = _written(self.side)
        return f"{written} or {_written(self.rival)}" if self.rival else written


def _written(side: Side) -> str:
    assert side.value is not None
    token = side.number
    if token and token.form == "percent":
        return spell(token.face) + "%"
    if token and token.form in ("fraction", "mixed") and side.value.denominator != 1:
        return f"{side.value.numerator}/{side.value.denominator}"
    return spell(side.value)


def find_answer(sentences: list[Sentence], question: Question) -> Answer | None:
    candidates = [
        Answer(side, chain, sentence, place)
        for place, sentence in enumerate(sentences)
        for chain in sentence.chains
        if (side := _outcome(chain))
    ]
    if not candidates:
        return None
    weigh = _Weigher(sentences, question)
    pool = _announced(candidates, sentences, weigh)
    places = sorted({c.place for c in pool or candidates if c.place not in weigh.checks}, reverse=True)
    pool = pool or [c for c in candidates if not places or c.place >= places[:_LOOKBACK][-1]]
    # Going back past a sentence is cheap only if that sentence merely repeats the problem.
    age, ages = 0.0, {}
    for place in places[:_LOOKBACK]:
        ages[place] = age
        here = [c for c in pool if c.place == place]
        age += 0.5 if sentences[place].aside or all(weigh.is_given(c) for c in here) else 3.0
    best = max(pool, key=lambda c: weigh(c) - ages.get(c.place, age))
    return Answer(best.side, best.chain, best.sentence, best.place, _rival(best, candidates))


def _outcome(chain: Chain) -> Side | None:
    """The side that a chain arrives at: its last, or the number of "24 = x"."""
    if chain.links and chain.links[-1].text in ("<", ">", "≠"):
        return chain.sides[0] if chain.sides[0].value is not None else None
    for side in chain.sides:
        if side.number and side.number.boxed and not chain.sides[-1].last.boxed:
            return side
    last, first = chain.sides[-1], chain.sides[0]
    if last.value is None:
        return first if first.number and last.expression.op == "variable" else None
    if (
        len(chain.sides) == 2
        and first.expression.operands
        and first.value is None
        and first.expression.variables()
    ):
        return last if last.last.boxed else None  # an equation still to be solved
    return last


def _announced(candidates: list[Answer], sentences: list[Sentence], weigh: "_Weigher") -> list[Answer]:
    """The candidates of the last box or "Answer:", unless later work goes on from there."""
    boxed = [c for c in candidates if any(token.boxed for token in c.side.expression.numbers())]
    pool = [c for c in boxed if c.place == boxed[-1].place]
    for place in range(len(sentences) - 1, pool[0].place if pool else -1, -1):
        if place in weigh.checks or not (match := _ANNOUNCES.search(sentences[place].lower)):
            continue
        here = [c for c in candidates if c.place == place]
        if not here and len(sentences[place].lower) - match.end() < 3:
            here = [c for c in candidates if c.place == place + 1]
        if here:
            pool = here
            break
    if not pool:
        return []
    start = pool[0].place + 1
    later = [c for c in candidates if c.place >= start and c.place not in weigh.checks]
    revised = later and any(_REVISES.search(sentence.lower) for sentence in sentences[start:])
    built_on = all(weigh.is_used_later(c) for c in pool) and any(not weigh.is_given(c) for c in later)
    return [] if revised or built_on else pool


class _Weigher:
    """How much a number looks like the final answer."""

    def __init__(self, sentences: list[Sentence], question: Question) -> None:
        self.question = question
        self.checks = checks(sentences)
        self.computed: dict[Fraction, int] = {}
        self.used: dict[Fraction, int] = {}
        for place, sentence in enumerate(sentences):
            for chain in sentence.chains:
                if place in self.checks or sentence.aside:
                    continue
                if chain.links and (side := _outcome(chain)) and side.value is not None:
                    self.computed[side.value] = place
                for side in chain.sides:
                    if side.expression.operands:
                        self.used |= {token.value: place for token in side.expression.numbers()}

    def is_used_later(self, candidate: Answer) -> bool:
        last_use = self.used.get(candidate.value, -1)
        return last_use > max(candidate.place, self.computed.get(candidate.value, -1))

    def is_given(self, candidate: Answer) -> bool:
        value, unit = candidate.value, candidate.unit
        if self.computed.get(value, -1) >= self.used.get(value, 0):
            return False
        return any(
            token.value == value and (not unit or not token.unit or token.unit == unit)
            for token in self.question.givens
        )

    def __call__(self, candidate: Answer) -> float:
        side, value = candidate.side, candidate.value
        token = side.number or side.last
        score = (
            self._fit(candidate) + 2.5 * token.bold + 0.5 * bool(_CONCLUDES.search(candidate.sentence.lower))
        )
        score -= 3.5 * self.is_given(candidate) + 6 * (candidate.place in self.checks)
        score -= 2 * candidate.sentence.aside + 1.5 * (side.number is None) + 1.0 * side.partial
        if value in self.computed:
            score += 1.5 if self.computed[value] >= self.used.get(value, 0) else -1.0
        score += 0.75 * (side.before.word in _PREDICATES) - 1.5 * (side.before.word in _CIRCUMSTANTIAL)
        score -= 5 * (side.before.word in _DENIALS) + 3 * (token.spoken and token.word in ("one", "half"))
        score -= 2 * (side.after.word in ("times", "x")) + 1.0 * (side.before.text == "(")
        return score + self._aboutness(candidate)

    def _fit(self, candidate: Answer) -> float:
        """Whether its unit is what the question asks for."""
        unit, wanted = candidate.unit, self.question.units
        if self.question.wants_percent:
            return 3.0 if candidate.is_percent else -1.0 * bool(unit)
        named = 1.0 * bool(
            self.question.words & {stem(word) for word in candidate.side.last.label if word != "of"}
        )
        if not wanted or not unit:
            return named * 0.5
        if any(unit.name == u.name or (unit.dimension and unit.dimension == u.dimension) for u in wanted):
            return named + (2.0 if any(bool(unit.per) == bool(u.per) for u in wanted) else 0.0)
        return -2.0 if unit.dimension or any(u.dimension for u in wanted) else named - 0.5

    def _aboutness(self, candidate: Answer) -> float:
        """In "Zach's is 4 and Tasha's is 2", the number in the clause that echoes the question."""
        clause: list[Token] = []
        first = candidate.chain.sides[0].expression.numbers()[:1] or [candidate.side.last]
        for token in candidate.sentence.tokens:
            if token is first[0]:
                break
            clause = (
                [] if token.word in (",", ";", "and", "but", "while", "whereas") else [*clause[-8:], token]
            )
        words = {stem(token.text) for token in clause if token.kind == "word" and len(token.text) > 3}
        strangers = (words & self.question.names) - self.question.words
        reason = any(token.word in ("because", "since", "although", "though") for token in clause)
        return 0.4 * min(len(words & self.question.words), 3) - 1.0 * bool(strangers) - 1.5 * reason


def _rival(answer: Answer, candidates: list[Answer]) -> Side | None:
    here = [c for c in candidates if c.place == answer.place]
    index = here.index(answer)
    for other in here[max(index - 1, 0) : index + 2]:
        first, second = sorted((answer, other), key=here.index)
        joined = first.side.after.word == "or" and second.chain.sides[0].before.word in (
            "or",
            "maybe",
            "possibly",
        )
        if other is not answer and joined and not _same_amount(answer, other):
            return other.side
    return None


def _same_amount(one: Answer, other: Answer) -> bool:
    if one.unit != other.unit and one.unit and other.unit:
        converted = convert(other.value, other.unit, one.unit)
        return converted is None or abs(converted - one.value) <= abs(one.value) / 20
    return one.is_percent != other.is_percent or abs(one.value - other.value) <= abs(one.value) / 50
