"""Read one solution: its own part, its answer, its false steps and its computation."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from simstud.labelling.answers import Answer, find_answer
from simstud.labelling.computation import GIVEN, ROUND
from simstud.labelling.derivation import Derivation, derive
from simstud.labelling.inference import named_operations
from simstud.labelling.markup import without_thinking
from simstud.labelling.methods import GRAPH, LISTING, TABLE, TRIAL
from simstud.labelling.profiles import Profile, profile_of
from simstud.labelling.question import Question
from simstud.labelling.rounding import Roundings
from simstud.labelling.sentences import Sentence, read_sentences
from simstud.labelling.steps import false_steps
from simstud.labelling.voice import is_summary, own_solution, turns_aside

MAX_CHARACTERS = 40_000

_MAX_ATTEMPTS = 3


class TooLong(Exception):
    pass


@dataclass(frozen=True)
class Method:
    """The part of a solution that first reaches the answer, and how it does."""

    sentences: list[Sentence]
    derivation: Derivation
    profile: Profile
    shows_work: bool


class Reading:
    def __init__(self, text: str, question: Question) -> None:
        text = without_thinking(text)
        if len(text) > MAX_CHARACTERS:
            raise TooLong(f"not read: {len(text):,} characters, where the limit is {MAX_CHARACTERS:,}")
        self.question = question
        self.sentences = own_solution(read_sentences(text, question.setting))
        self.roundings = Roundings(self.sentences, question.values)

    @cached_property
    def answer(self) -> Answer | None:
        return find_answer(self.sentences, self.question)

    @cached_property
    def false_steps(self) -> list[str]:
        return false_steps(self.sentences, self.roundings)

    @property
    def target(self) -> Fraction | None:
        """The answer as the solution's own arithmetic has it."""
        if self.answer is None:
            return None
        number = self.answer.side.number
        return self.roundings.meant(number) if number else self.answer.value

    def method(self, target: Fraction | None) -> Method:
        """The first complete method counts, so stop at a check or a second method that follows it."""
        reached, attempts = False, 0
        for place, sentence in enumerate(self.sentences):
            if reached and attempts < _MAX_ATTEMPTS and turns_aside(sentence):
                attempts += 1
                if (method := self._method(self.sentences[:place], target)).shows_work:
                    return method
            reached = reached or any(self.roundings.meant(token) == target for token in sentence.numbers)
        return self._method(self.sentences, target)

    def _method(self, sentences: list[Sentence], target: Fraction | None) -> Method:
        derivation = derive(sentences, self.question, self.roundings, target)
        if derivation.root is None or derivation.root.guess:
            # The work may end in another form of the answer: 225 minutes for 15/4 hours, 15 for 15%.
            for other in self._other_forms(target):
                rival = derive(sentences, self.question, self.roundings, other)
                if rival.root and (not derivation.root or rival.root.doubt + 1 < derivation.root.doubt):
                    derivation = rival
        profile = profile_of(sentences, derivation, self.question, self.roundings)
        return Method(sentences, derivation, profile, _shows_work(sentences, derivation, profile))

    def _other_forms(self, target: Fraction | None) -> list[Fraction]:
        if target is None or self.answer is None:
            return []
        if self.answer.is_percent:
            return [target * 100]
        sizes = [self.answer.unit.size / unit.size for unit in self.question.units if unit.dimension]
        return [target * size for size in sizes if size != 1 and self.answer.unit.dimension][:2]


def _shows_work(sentences: list[Sentence], derivation: Derivation, profile: Profile) -> bool:
    """Whether something leads from the givens to the answer: steps, named operations, a table or a graph."""
    root = derivation.root
    path = list(root.walk()) if root else []
    steps = [node for node in path if node.operands and node.op != ROUND]
    grounded = [s for s in (*steps, *derivation.steps[:50]) if any(n.op == GIVEN for n in s.walk())]
    if grounded and any(not step.guess for step in steps):
        return True
    if is_summary(sentences):
        return False
    stated = {token.value for sentence in sentences for token in sentence.numbers}
    if root and steps:
        reaches = any(node.value in stated and node.op != GIVEN for node in root.operands)
        names_operation = any(step.op in named_operations(s) for step in steps for s in sentences)
        if root.guess < 1 or (reaches and root.guess < 3) or (names_operation and root.doubt < 3):
            return True
    if profile.traits["equations"]:
        return True
    if profile.traits["methods"].keys() & {GRAPH, TABLE, TRIAL, LISTING}:
        return len(stated) > 1
    # Speech skips steps, so new numbers on the way count. Written steps that lead elsewhere do not.
    on_the_way = {step.value for step in grounded if step.value in stated and step.guess}
    return len(on_the_way - {root.value if root else None}) > 1
