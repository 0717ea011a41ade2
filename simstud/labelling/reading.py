"""Read one solution: its own part, its answer, its false steps and its computation."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from simstud.labelling.answers import find_answer
from simstud.labelling.asides import starts_over, turns_aside
from simstud.labelling.candidates import Answer
from simstud.labelling.computation import SOLVE, Node
from simstud.labelling.derivation import Derivation, derive
from simstud.labelling.markup import without_thinking
from simstud.labelling.profiles import Profile, profile_of
from simstud.labelling.question import Question
from simstud.labelling.rounding import Roundings
from simstud.labelling.sentences import Sentence, read_sentences
from simstud.labelling.steps import false_steps
from simstud.labelling.voice import own_solution
from simstud.labelling.work import shows_work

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
        return find_answer(self.sentences, self.question, self.roundings)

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
        reached, attempts, start = False, 0, 0
        for place, sentence in enumerate(self.sentences):
            if reached and attempts < _MAX_ATTEMPTS and turns_aside(sentence):
                attempts += 1
                if (method := self._last_attempt(self.sentences[:place], start, target)).shows_work:
                    return method
            if not reached and starts_over(sentence):
                start = place
            reached = reached or any(self.roundings.meant(token) == target for token in sentence.numbers)
        return self._last_attempt(self.sentences, start, target)

    def sketch(self, answer: Fraction | None) -> Profile:
        """The profile of a description, which may stop short of the answer or name no step at all."""
        derivation = derive(self.sentences, self.question, self.roundings, answer)
        root = derivation.root
        if answer is None or (root and root.depth == 1 and root.guess > 1) or (root and root.doubt > 4):
            derivation = Derivation(None, derivation.steps)
        return profile_of(self.sentences, derivation, self.question, self.roundings)

    def _last_attempt(self, sentences: list[Sentence], start: int, target: Fraction | None) -> Method:
        """An attempt that was given up is no part of the method, unless the next one builds on it."""
        if start:
            method = self._method(sentences[start:], target)
            if method.shows_work and method.profile.certainty == 1:
                return method
        return self._method(sentences, target)

    def _method(self, sentences: list[Sentence], target: Fraction | None) -> Method:
        derivation = derive(sentences, self.question, self.roundings, target)
        # The work may end in another form of the answer: 225 minutes for 15/4 hours, 15 for 15%.
        for other in self._other_forms(target):
            rival = derive(sentences, self.question, self.roundings, other)
            if rival.root and _is_better(rival.root, derivation.root):
                derivation = rival
        profile = profile_of(sentences, derivation, self.question, self.roundings)
        return Method(
            sentences, derivation, profile, shows_work(sentences, derivation, profile, self.question, target)
        )

    def _other_forms(self, target: Fraction | None) -> list[Fraction]:
        if target is None or self.answer is None:
            return []
        if self.answer.is_percent:
            return [target * 100]
        sizes = [self.answer.unit.size / unit.size for unit in self.question.units if unit.dimension]
        return [target * size for size in sizes if size != 1 and self.answer.unit.dimension][:2]


def _is_better(root: Node, than: Node | None) -> bool:
    if than is None or (root.op == SOLVE and root.place <= than.place):
        return True
    return than.guess > 0 and (not root.guess or root.doubt + 1 < than.doubt)
