"""Recognise what a solution says beside its method: checks, second methods and summaries."""

import re

from simstud.labelling.sentences import Sentence

_CHECK = re.compile(
    r"^\W*(?:(?:so|now|and|then|finally|step)\W+)?"
    r"(?:(?:let's|let us|(?:we|i|you) can|(?:just )?to|as an?|a) )?"
    r"(?:quick(?:ly)? |sanity |double.?)?(?:check|verif|confirm)|\b(?:which|this|that|it) checks\b"
    r"|\bas a check\b"
)
_CONCLUDES = re.compile(r"^\W*(?:therefore|thus|hence|so\b|step|final)|answer")
_SECOND_METHOD = re.compile(
    r"^\W*(?:alternatively|or,? (?:you|we|i|just)|(?:or )?equivalently"
    r"|(?:method|approach|solution) ?(?::|\W*$)"
    r"|(?:an? )?(?:another|alternative|alternate|second) (?:way|method|approach|solution)"
    r"|(?:you|we|i) (?:could|can) also|why\b|comparison|differences?\b.{0,30}$|distinct)"
)
_SUMMARY = re.compile(
    r"\b(?:summar\w+|recap\w*|consensus|concur\w*|debate|discussion|agreed|(?:we|they|all|both) agree"
    r"|participants|both agents|(?:both|all(?: \w+)?|these|several|various|different|multiple|two|three) "
    r"(?:of \w+ )?(?:methods|approaches|solutions|strategies))"
)


def checks(sentences: list[Sentence]) -> set[int]:
    """The places of sentences that verify a result: from "Check:" to the next conclusion."""
    places, start = set(), None
    for place, sentence in enumerate(sentences):
        if _CHECK.search(sentence.lower):
            start = place
        elif start is not None:
            goes_on = sentence.calculates or sentence.aside
            completes_line = place == start + 1 and sentence.line == sentences[start].line
            if _CONCLUDES.search(sentence.lower) or not (goes_on or completes_line):
                start = None
        if start is not None:
            places.add(place)
    return places


def turns_aside(sentence: Sentence) -> bool:
    """Whether a sentence opens a check, a second method or a discussion of the method."""
    return bool(_CHECK.search(sentence.lower) or _SECOND_METHOD.search(sentence.lower))


def is_summary(sentences: list[Sentence]) -> bool:
    return any(_SUMMARY.search(sentence.lower) for sentence in sentences)
