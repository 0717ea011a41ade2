"""Tell a speaker's own solution from critique of another's, from checks and from second methods."""

import re

from simstud.labelling.sentences import Sentence

_METHOD = (
    r"(?:solution|approach|method|strategy|work|reasoning|answer|idea|calculation|proportion|equation|setup"
    r"|argument|way|steps?|explanation|version|turn|response|table|graph|formula|unit \w+|use of|division)"
)
_CRITIQUE = re.compile(
    rf"\b(?:your|the previous|the earlier|the last|the other agent's|their|opponent's) (?:\w+ ){{0,2}}{_METHOD}\b"
    rf"(?<!your answer)(?<!previous step)(?<!last step)(?<!earlier step)"
    r"|\b(?:you|agent(?: [a-z])?|they) (?:\w+ly )?(?:wrote|set up|claimed|said|computed|calculated|divided"
    r"|multiplied|flipped|scaled|suggested|proposed|solved|converted|cross.multiplied|added|subtracted)\b"
    r"|\bmy (?:opponent|colleague|partner)|\bthe other (?:agent|speaker|debater)|^critique|\bi (?:dis)?agree\b"
    r"|\bi like\b|\b(?:is|are|was|looks) (?:\w+ )?(?:correct|fine|neat|valid|right|sound|nice|clear|good|okay)"
    r",? (?:but|though|although|yet|if|however)\b|\bworks(?: \w+)?,? (?:but|though|although|yet)\b"
)
_OWN = re.compile(
    rf"\b(?:my|our) (?:\w+ ){{0,2}}{_METHOD}|\bhere(?: is|'s) (?:mine|my|how i|what i|a|an|another)\b|^mine\b"
    rf"|\b(?:new|alternative|alternate|different|another|distinct|proposed|simpler|better) (?:\w+ )?{_METHOD}\b"
    r"|\bi(?:'d| would| will|'ll) |\bi (?:propose|suggest|prefer)\b|\blet me\b|\binstead\b(?! of)"
)
_OFFERS = re.compile(
    rf"^i(?:'d| would) (?:rather|prefer|show|use|start)|^i prefer|^i\b.{{0,40}}\binstead\b|\bmine\b|^my (?:\w+ )?{_METHOD}"
)
_APPRAISES = re.compile(
    r"^(?:simply |just )?\w+ing\b.{0,90}\b(?:but|though|yet|ignores|relies|hides|skips|misses|obscures|only"
    r"|is (?:more|too|not|a|one)|works)\b|^i (?:accept|see|appreciate)\b"
)
_CRITIQUE_HEADING = re.compile(r"^(?:critique|criticism|review|evaluation|comments? on|feedback on)\b")
_WRONG_RESPONSE = re.compile(r"^(?:an? )?(?:incorrect|wrong) (?:student )?(?:response|answer)\w* ?:")
_CHECK = re.compile(
    r"^\W*(?:(?:so|now|and|then|finally|step)\W+)?(?:(?:let's|let us|we can|i can|you can|to|as an?|a|just to) )?"
    r"(?:quick(?:ly)? |sanity |double.?)?(?:check|verif|confirm)|\b(?:which|this|that|it) checks\b|\bas a check\b"
)
_SECOND_METHOD = re.compile(
    rf"^\W*(?:alternatively|or,? (?:you|we|i|just|equivalently)|equivalently|(?:method|approach|solution)\W*$"
    rf"|(?:method|approach|solution) ?:|(?:an? )?(?:another|alternative|alternate|second) {_METHOD}"
    r"|(?:you|we|i) (?:could|can) also|why\b|comparison|differences?\b.{0,30}$|distinct)"
)
_SUMMARY = re.compile(
    r"\b(?:summar\w+|recap\w*|consensus|concur\w*|debate|discussion|agreed|(?:we|they|all|both) agree|participants|both agents|debater"
    r"|(?:both|all(?: \w+)?|these|several|various|different|multiple|two|three) (?:of \w+ )?"
    r"(?:methods|approaches|solutions|strategies))"
)


def own_solution(sentences: list[Sentence]) -> list[Sentence]:
    """The sentences in which the speaker solves the problem, without those about another's solution."""
    teaches = any(s.lower.startswith(("hint", "feedback")) for s in sentences)
    wrong_lines = {s.line for s in sentences if teaches and _WRONG_RESPONSE.search(s.lower)}
    sentences = [s for s in sentences if s.line not in wrong_lines]
    critical = [place for place, s in enumerate(sentences) if not s.aside and _CRITIQUE.search(s.lower)]
    if not critical:
        return _after_contrast(sentences)
    if teaches:
        # Feedback on a subproblem quotes the student's slip, and is otherwise the teacher's own work.
        return [s for place, s in enumerate(sentences) if not (place in critical and s.calculates)]
    others = set(critical)
    worked = [place for place, s in enumerate(sentences) if s.calculates and place not in others]
    starts = [place for place, s in enumerate(sentences) if not s.aside and _OWN.search(s.lower)]
    if worked and worked[0] < critical[0] and starts and starts[0] <= worked[0]:
        closing = sentences[-1].lower
        concludes = "answer" in closing and not _CRITIQUE.search(closing)
        return sentences[: critical[0]] + sentences[-1:] * concludes
    numbered = worked or [place for place, s in enumerate(sentences) if s.numbers and place not in others]
    starts = [place for place in starts if place >= critical[0] and numbered and place <= numbered[-1]]
    headings = [place for place in starts if _is_heading(sentences[place])]
    start = (headings or [place for place in starts if place not in others] or [None])[0]
    if start is None:
        if worked and worked[0] < critical[0] and _CRITIQUE_HEADING.search(sentences[critical[0]].lower):
            return sentences[: critical[0]]
        start = _end_of_retelling(sentences, critical[0])
    kept, dropping = [], False
    for place in range(start, len(sentences)):
        if not sentences[place].aside:
            dropping = place in others and not (place == start and place in starts)
        if not dropping:
            kept.append(sentences[place])
    return kept


def _end_of_retelling(sentences: list[Sentence], first: int) -> int:
    """Where the speaker's own work starts, if the opening critique retells a solution all the way through."""
    results = [
        (place, chain.sides[-1].value)
        for place, sentence in enumerate(sentences)
        for chain in sentence.chains
        if chain.links and chain.sides[0].expression.operands
    ]
    if not results or first > results[0][0]:
        return 0
    final = results[-1]
    again = [
        place
        for place, value in results
        if value == final[1] and sentences[place].line < sentences[final[0]].line
    ]
    retold = again and any(
        re.search(r"\byou", s.lower) and s.numbers for s in sentences[first : again[0] + 1]
    )
    return again[0] + 1 if retold else 0


def _is_heading(sentence: Sentence) -> bool:
    match = _OWN.search(sentence.lower)
    return bool(match and match.start() < 12 and (len(sentence.tokens) < 9 or ":" in sentence.text[:45]))


def _after_contrast(sentences: list[Sentence]) -> list[Sentence]:
    """A turn may open on the other's method without naming its author, and then offer its own."""
    for place, sentence in enumerate(sentences[1:4], 1):
        if _OFFERS.search(sentence.lower) and any(later.calculates for later in sentences[place:]):
            return sentences[place:]
    if len(sentences) > 1 and _APPRAISES.search(sentences[0].lower) and any(s.numbers for s in sentences[1:]):
        return sentences[1:]
    return sentences


def checks(sentences: list[Sentence]) -> set[int]:
    """The places of sentences that verify a result: from "Check:" to the next conclusion."""
    places, start = set(), None
    for place, sentence in enumerate(sentences):
        if _CHECK.search(sentence.lower):
            start = place
        elif start is not None:
            concludes = re.search(r"^\W*(?:therefore|thus|hence|so\b|step|final)|answer", sentence.lower)
            same_line = sentence.line == sentences[place - 1].line
            if concludes or not (sentence.calculates or sentence.aside or (same_line and place == start + 1)):
                start = None
        if start is not None:
            places.add(place)
    return places


def turns_aside(sentence: Sentence) -> bool:
    """Whether a sentence opens a check, a second method or a discussion of the method."""
    return bool(_CHECK.search(sentence.lower) or _SECOND_METHOD.search(sentence.lower))


def is_summary(sentences: list[Sentence]) -> bool:
    return any(_SUMMARY.search(sentence.lower) for sentence in sentences)
