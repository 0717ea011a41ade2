"""Find the answer that a solution commits to. The expected answer plays no part in the choice."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise, takewhile

from simstud.labelling.algebra import constant_value
from simstud.labelling.asides import checks
from simstud.labelling.expressions import evaluate
from simstud.labelling.question import Question
from simstud.labelling.rounding import rounds_to
from simstud.labelling.sentences import Chain, Sentence, Side
from simstud.labelling.tokens import Token, spell, stem, word_set
from simstud.labelling.units import Unit, convert

_ANNOUNCES = re.compile(
    r"\banswer\b(?! (?:in|as|the|this|to the nearest)\b[^:]*$)(?: [\w']+){0,5}? ?"
    r"(?::|is\b|=|would be|will be|was\b)|^(?:final )?answer\W*$|^answer \$?\d|^\W*final solution"
)
_FOLLOWS = re.compile(r"\b(?:so|which|that|mean|giv|mak|leav|then|total|altogether|plus|add|round|times)")
_SUPPOSES = re.compile(r"^(?:but |even )?if (?:\w+ ){1,2}(?:only|had|instead|just)\b.*\bwould\b")
_REMARKS = re.compile(r"^\W*(?:note|tip|fun fact|by the way|btw|p\.?s)\b")
_REVISES = re.compile(r"\b(?:wait|actually|oops|correction|mistake)\b")
# What stands before a number that is a circumstance of the answer, and before one that is the answer.
_CIRCUMSTANTIAL = word_set("""
    for in with than from at by over after on every per all the those these each her his their row when if of
    into let substitute plug other remaining first last original same
""")
_PREDICATES = word_set("is are be was needs need takes take so buy lasts it's that's = :")
_OPERATES = word_set("add adding subtract subtracting where")
_NEGATIONS = word_set("can't cannot don't doesn't didn't won't aren't")
_AMOUNTS = word_set("total sum mean average cost price area product result value answer difference")
_LEFT = word_set("left remain rest other not")
_BREAKS = word_set(", ; and but so while")
_DENIALS = {"not", "isn't", "never"}
_ROUGHLY = {"about", "approximately", "roughly", "around", "nearly", "almost", "under", "~"}
_COMPARATIVES = {"more", "less", "fewer", "longer", "shorter", "spare", "faster", "slower"}
_LOOKBACK = 24


@dataclass(frozen=True, eq=False)
class Answer:
    side: Side
    chain: Chain
    sentence: Sentence
    place: int
    order: int  # among all chains of the text
    rival: Side | None = None  # the other half of "either 24 or 36"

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
    is_fraction = bool(token.parts) if token else side.expression.op in "/:"
    return str(side.value) if is_fraction else spell(side.value)


def find_answer(sentences: list[Sentence], question: Question) -> Answer | None:
    chains = [(place, chain) for place, sentence in enumerate(sentences) for chain in sentence.chains]
    candidates = [
        Answer(side, chain, sentences[place], place, order)
        for order, (place, chain) in enumerate(chains)
        if (side := _outcome(chain))
        if chain.links or side.before.word not in _OPERATES or side.value not in question.values
    ]
    if chains and (side := _last_formula([chain for _, chain in chains])):
        place, chain = chains[-1]
        candidates.append(Answer(side, chain, sentences[place], place, len(chains) - 1))
    if not candidates:
        return None
    weigher = _Weigher(sentences, candidates, question)
    unchecked = [c for c in candidates if c.place not in weigher.checks]
    best = weigher.best((_announced(candidates, sentences, weigher) or unchecked or candidates)[-_LOOKBACK:])
    return replace(best, rival=_rival(best, candidates))


def _outcome(chain: Chain) -> Side | None:
    """The side that a chain arrives at: its last, or the number of "24 = x"."""
    last, first = chain.sides[-1], chain.sides[0]
    if chain.links and chain.links[-1].text in ("<", ">", "≠"):
        return None
    if chain.links and chain.links[-1].spoken and _COMPARATIVES & set(last.last.label[1:]) and first.number:
        return first  # "2 hours, which is 15 minutes longer"
    for side in chain.sides:
        if side.number and side.number.boxed and not last.last.boxed:
            return side
    if last.value is None:
        numbers = [side for side in chain.sides if side.number]
        return numbers[-1] if numbers and last.expression.op == "variable" else None
    if len(chain.sides) == 2 and first.expression.operands and first.expression.variables():
        unsolved = len(first.expression.variables()) == 1 and constant_value(first.expression) is None
        return None if unsolved and not last.last.boxed and not last.last.unit else last
    return last


def _last_formula(chains: list[Chain]) -> Side | None:
    """A closing "total = r * 20" has a value if r was worked out before."""
    last = chains[-1].sides[-1]
    if last.value is not None or last.partial or last.before.text != "=" or not last.expression.operands:
        return None
    worked_out = {
        chain.sides[0].expression.token.text: value
        for chain in chains[:-1]
        if chain.links and chain.sides[0].expression.op == "variable"
        if chain.sides[1].expression.operands or chain.sides[1].last.form == "fraction"
        if (value := chain.sides[-1].value) is not None
    }
    value = evaluate(last.expression, variables=worked_out)
    return None if value is None or _outcome(chains[-1]) else replace(last, value=value)


def _announced(candidates: list[Answer], sentences: list[Sentence], weigher: "_Weigher") -> list[Answer]:
    """The candidates of the last box or "Answer:", unless later work goes on from there."""
    boxed = [c for c in candidates if any(token.boxed for token in c.side.expression.numbers())]
    pool = [c for c in boxed if c.place == boxed[-1].place]
    places = {c.place for c in candidates}
    for place in range(len(sentences) - 1, pool[0].place if pool else -1, -1):
        if place in weigher.checks or not (match := _ANNOUNCES.search(sentences[place].lower)):
            continue
        place += place not in places and len(sentences[place].lower) - match.end() < 3
        if place in places:
            pool = [c for c in candidates if c.place == place]
            break
    if not pool:
        return []
    start = pool[0].place + 1
    later = [c for c in candidates if c.order > pool[-1].order and c.place not in weigher.checks]
    revised = later and any(_REVISES.search(sentence.lower) for sentence in sentences[start:])
    built_on = all(map(weigher.is_intermediate, pool)) and any(weigher.is_news(c, pool[0]) for c in later)
    return [] if revised or built_on else pool


class _Weigher:
    """The answer is the last new number that is stated, unless its unit or its place says otherwise."""

    def __init__(self, sentences: list[Sentence], candidates: list[Answer], question: Question) -> None:
        self.question = question
        self.checks = checks(sentences, question.values)
        self.last_place = candidates[-1].place
        self.last_calculation = max((c.order for c in candidates if c.chain.links), default=-1)
        self.first_seen = {c.value: c.order for c in reversed(candidates)}
        self.computed = {
            c.value: c.order
            for c in candidates
            if c.chain.links and c.place not in self.checks and not self._is_setting(c)
        }
        for earlier, later in pairwise(candidates):
            near = later.value.denominator == 1 and 0 < abs(later.value - earlier.value) < 1
            if (
                near
                and earlier.value in self.computed
                and (question.rounds or "round" in later.sentence.lower)
            ):
                self.computed[later.value] = later.order
        chains = [(place, chain) for place, sentence in enumerate(sentences) for chain in sentence.chains]
        self.used = {
            token.value: order
            for order, (place, chain) in enumerate(chains)
            if place not in self.checks and not sentences[place].aside
            for side in chain.sides
            if side.expression.operands and side.value is not None
            for token in side.expression.numbers()
        }

    def best(self, pool: list[Answer]) -> Answer:
        merits = {c: self._merit(c) for c in pool}

        def score(candidate: Answer) -> float:
            # Each later number that could itself be the answer makes this one stale.
            later = {
                c.value: self._staleness(candidate, c) * min(max(merits[c] / 3 + 1, 0), 1)
                for c in sorted(pool, key=merits.__getitem__)
                if c.order > candidate.order and (self.question.rounds or not _same_amount(candidate, c))
                if c.value != candidate.value
            }
            sentences_since = len(
                {c.place for c in pool if c.place > candidate.place and not c.sentence.aside}
            )
            return merits[candidate] - sum(later.values()) - 0.6 * sentences_since

        return max(pool, key=score)

    def _staleness(self, candidate: Answer, later: Answer) -> float:
        if not self.is_news(later, candidate):
            return 0.7
        if self._is_the_rest(later, candidate):
            return 0.0
        # "She gets $48, and her sister $36" concludes with a result, and only mentions another number.
        restated = self.computed.get(candidate.value, candidate.order) < candidate.order
        named = [self._is_named(c) or self._is_declared(c) for c in (candidate, later)]
        concludes = restated or named[0] > named[1]
        in_passing = later.place == candidate.place and later.value not in self.computed
        return 0.9 if concludes and in_passing and not _FOLLOWS.search(later.sentence.lower[4:]) else 2.5

    def _is_the_rest(self, later: Answer, earlier: Answer) -> bool:
        """The 31/40 of "She uses 9/40, and has 31/40 left", unless the question asks what is left."""
        if later.value + earlier.value != 1 or later.value in self.computed or self.is_intermediate(earlier):
            return False
        said = [bool(_LEFT & {stem(t.text) for part in _clause(c) for t in part}) for c in (earlier, later)]
        return said == ([True, False] if _LEFT & self.question.words else [False, True])

    def is_news(self, candidate: Answer, since: Answer) -> bool:
        fresh = max(self.first_seen[candidate.value], self.computed.get(candidate.value, 0))
        return fresh > self.first_seen[since.value] and not self._is_given(candidate)

    def is_intermediate(self, candidate: Answer) -> bool:
        return self.used.get(candidate.value, -1) > self.computed.get(candidate.value, -1)

    def _is_setting(self, candidate: Answer) -> bool:
        """A phrase such as "at x = 1" names a point; it does not compute one."""
        first = candidate.chain.sides[0]
        assigns = first.expression.op == "variable" and len(candidate.chain.sides) == 2
        return assigns and first.before.word in _CIRCUMSTANTIAL and candidate.value in self.question.values

    def _is_given(self, candidate: Answer) -> bool:
        if candidate.value in self.computed and not self.is_intermediate(candidate):
            return False
        if candidate.place == self.last_place and self._is_declared(candidate):
            return False
        return any(
            token.value == candidate.value
            and (not token.unit or candidate.unit.name in ("", token.unit.name))
            for token in self.question.givens
        )

    def _merit(self, candidate: Answer) -> float:
        side, before = candidate.side, candidate.chain.sides[0].before.word
        token = side.number or side.last
        merit = self._fit(candidate) + 2.5 * token.bold + self._aboutness(candidate)
        merit -= 3.5 * self._is_given(candidate) + 3 * candidate.sentence.aside
        merit -= 1.0 * (side.number is None) + 1.0 * side.partial + 1.5 * self.is_intermediate(candidate)
        merit -= 4.0 * bool(_SUPPOSES.search(candidate.sentence.lower)) + 2.5 * (before == "than")
        if candidate.chain.links:
            return merit + 0.75
        leading, trailing = _clause(candidate)
        if self._is_declared(candidate) or (
            before == "of" and leading[-2:-1] and leading[-2].word in _AMOUNTS
        ):
            before = "is"
        negated = any(token.word in _NEGATIONS for token in (*leading, *trailing[:3]))
        merit -= 3.0 * (negated and not self.question.words & {"not", *_NEGATIONS})
        merit -= 4.0 * bool(_REMARKS.search(candidate.sentence.lower))
        merit += 1.0 * self._is_declared(candidate)
        merit += 1.0 * (before == "to" and "round" in candidate.sentence.lower)
        merit += 0.75 * (before in _PREDICATES) - 1.0 * (before in _CIRCUMSTANTIAL)
        merit -= 5 * (before in _DENIALS) + 3 * (token.spoken and token.word in ("one", "half"))
        merit -= 2 * (side.after.word in ("times", "x")) + 1.0 * (before == "(") + 0.8 * (before in _ROUGHLY)
        compares = _COMPARATIVES & set(side.last.label) or side.after.word == "than"
        return merit - 4.0 * bool(compares and not set(map(stem, _COMPARATIVES)) & self.question.words)

    def _is_named(self, candidate: Answer) -> bool:
        """Whether it is said to count what the question asks about."""
        return any(len(word) > 3 and stem(word) in self.question.words for word in candidate.side.last.label)

    def _is_declared(self, candidate: Answer) -> bool:
        """Whether it completes "the slope is", where the question asks for a slope."""
        if candidate.order < self.last_calculation or not self.question.sought:
            return False
        words = [token.word for token in _clause(candidate)[0]]
        subject = (
            words[-3:-1] if words[-1:] in (["is"], ["was"]) else [w for w in words[-1:] if w.endswith("'s")]
        )
        strangers = (set(map(stem, words)) & self.question.names) - self.question.words - {"the"}
        return not strangers and bool(subject) and stem(subject[-1]) in self.question.sought

    def _fit(self, candidate: Answer) -> float:
        """Whether its unit is what the question asks for."""
        unit, wanted = candidate.unit, self.question.units
        named = 0.8 * self._is_named(candidate)
        if self.question.wants_percent:
            return named + (2.5 if candidate.is_percent else -2.0 * bool(unit.dimension))
        if not unit and candidate.side.last.form == "fraction" and any(u.name == "dollar" for u in wanted):
            return -1.5
        if not wanted or not unit:
            return named
        if any(unit.name == u.name or (unit.dimension and unit.dimension == u.dimension) for u in wanted):
            rate_asked = bool(self.question.words & {"each", "per", "every", "one"})
            return named + (1.5 if rate_asked or any(bool(unit.per) == bool(u.per) for u in wanted) else -1.5)
        if not unit.dimension and unit.name in self.question.sought:
            return named  # the "tickets" of "how many adult tickets"
        counts_another = any(unit.name == given.unit.name for given in self.question.givens)
        return -2.5 if unit.dimension or counts_another else named - 0.7

    def _aboutness(self, candidate: Answer) -> float:
        """In "Zach's is 4 and Tasha's is 2", the number in the clause that echoes the question."""
        clause = _clause(candidate)[0]
        words = {stem(token.text) for token in clause if token.kind == "word" and len(token.text) > 3}
        strangers = (words & self.question.names) - self.question.words
        reason = any(token.word in ("because", "since", "although", "though", "while") for token in clause)
        return 0.3 * min(len(words & self.question.words), 3) - 1.0 * bool(strangers) - 2.0 * reason


def _clause(candidate: Answer) -> tuple[list[Token], list[Token]]:
    """The few words of its own clause before the candidate's calculation, and after its first number."""
    first = candidate.chain.sides[0].expression.numbers()[:1] or [candidate.side.last]
    tokens = candidate.sentence.tokens
    place = tokens.index(first[0]) if first[0] in tokens else len(tokens)
    parts = tokens[max(place - 9, 0) : place][::-1], tokens[place + 1 : place + 7]
    before, after = (list(takewhile(lambda token: token.word not in _BREAKS, part)) for part in parts)
    return before[::-1], after


def _rival(answer: Answer, candidates: list[Answer]) -> Side | None:
    for other in candidates:
        if other.place == answer.place and abs(other.order - answer.order) == 1:
            first, second = sorted((answer, other), key=lambda c: c.order)
            hedged = second.chain.sides[0].before.word in ("or", "maybe", "possibly", "perhaps")
            comparable = not (answer.unit and other.unit) or answer.unit == other.unit
            if first.side.after.word == "or" and hedged and comparable and not _same_amount(first, second):
                return other.side
    return None


def _same_amount(earlier: Answer, later: Answer) -> bool:
    """Whether the later number only restates the earlier: in another unit, as a percent, or rounded."""
    value = convert(earlier.value, earlier.unit, later.unit) or earlier.value
    if value == later.value or (later.is_percent and value == later.value * 100):
        return True
    token = later.side.number
    roughly = later.place == earlier.place + 1 and later.side.before.word in _ROUGHLY
    if token is None or not token.places or not (roughly or later.sentence is earlier.sentence):
        return False
    return rounds_to(value, token) and "round" not in later.sentence.lower
