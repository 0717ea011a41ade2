"""Choose a strategy from the resemblances, or decline to."""

import math
from dataclasses import dataclass

from simstud.labelling.codebook import Codebook
from simstud.labelling.profiles import Profile
from simstud.labelling.resemblance import Measures, resemblances
from simstud.labelling.verdicts import OTHER, UNCLEAR
from simstud.labelling.weights import WEIGHTS

# The least probability at which a label is given. A wrong label invents diversity, a wrong `other:` most
# of all, and words are thinner evidence than steps.
_ENOUGH = 0.55
_ENOUGH_BY_WORDS = 0.66
_ENOUGH_FOR_OTHER = 0.68
_FIRM = 0.8  # below this, a label is marked weak
# The least certainty of a computation at which it may name a method: with no codebook, and beside one.
_READABLE = 0.3
_WELL_READ = 0.5


@dataclass(frozen=True)
class Choice:
    strategy: str
    weak: bool = False
    evidence: tuple[str, ...] = ()


def probabilities(options: list[Measures]) -> list[float]:
    scores = [sum(WEIGHTS.get(name, 0.0) * size for name, size in option.items()) for option in options]
    odds = [math.exp(score - max(scores)) for score in scores]
    return [odd / sum(odds) for odd in odds]


def choose(profile: Profile, codebook: Codebook) -> Choice:
    outside = f"{OTHER}{profile.key}"
    if not codebook.entries:
        return (
            Choice(outside, profile.certainty < _FIRM) if profile.certainty >= _READABLE else Choice(UNCLEAR)
        )
    *chances, other = probabilities(resemblances(profile, codebook))
    chance, entry = max(zip(chances, codebook.entries, strict=True), key=lambda pair: pair[0])
    by_words = len(codebook.owners(profile)) > 1 or not all(e.worked for e in codebook.entries)
    if chance >= (_ENOUGH_BY_WORDS if by_words else _ENOUGH):
        return Choice(entry.id, chance < _FIRM, tuple(f"cue: {cue}" for cue in entry.cues_in(profile)))
    # Written steps are a method even where the numbers that they start from had to be explained.
    if (other >= _ENOUGH_FOR_OTHER and profile.certainty >= _WELL_READ) or (
        other >= _FIRM and profile.written
    ):
        return Choice(outside, min(other, profile.certainty) < _FIRM)
    names = [*(e.id for e in codebook.entries), "a method outside the codebook"]
    likeliest = sorted(zip([*chances, other], names, strict=True), reverse=True)[:2]
    return Choice(UNCLEAR, evidence=("could be " + " or ".join(name for _, name in likeliest),))
