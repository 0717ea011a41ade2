"""Choose a strategy from the resemblances, or decline to."""

import math
from dataclasses import dataclass

from simstud.labelling.codebook import Codebook, cues_in
from simstud.labelling.profiles import Profile
from simstud.labelling.verdicts import OTHER, UNCLEAR
from simstud.labelling.weights import WEIGHTS

# A wrong label invents diversity, and a wrong `other:` most of all.
_ENOUGH, _ENOUGH_FOR_OTHER, _FIRM = 0.55, 0.68, 0.8
_ENOUGH_BY_WORDS = 0.66
_READABLE, _WELL_READ = 0.3, 0.5


@dataclass(frozen=True)
class Choice:
    strategy: str
    weak: bool
    evidence: tuple[str, ...] = ()


def probabilities(resemblances: list[dict[str, float]]) -> list[float]:
    scores = [sum(WEIGHTS.get(name, 0.0) * size for name, size in r.items()) for r in resemblances]
    odds = [math.exp(score - max(scores)) for score in scores]
    return [odd / sum(odds) for odd in odds]


def choose(profile: Profile, codebook: Codebook) -> Choice:
    nameable = profile.key is not None and profile.certainty >= _READABLE
    if not codebook.entries:
        return (
            Choice(f"{OTHER}{profile.key}", profile.certainty < _FIRM) if nameable else Choice(UNCLEAR, False)
        )
    *chances, other = probabilities(codebook.resemblances(profile))
    chance, entry = max(zip(chances, codebook.entries, strict=True), key=lambda pair: pair[0])
    # Words are thinner evidence than steps, and decide alone between descriptions or twins in arithmetic.
    twins = len(codebook.owners(profile)) > 1
    by_words = twins or not all(e.worked for e in codebook.entries)
    if chance >= (_ENOUGH_BY_WORDS if by_words else _ENOUGH):
        return Choice(entry.id, chance < _FIRM, tuple(f"cue: {cue}" for cue in cues_in(profile, entry)))
    if other >= _ENOUGH_FOR_OTHER and nameable and profile.certainty >= _WELL_READ:
        return Choice(f"{OTHER}{profile.key}", min(other, profile.certainty) < _FIRM)
    names = [*(entry.id for entry in codebook.entries), "a method outside the codebook"]
    likeliest = sorted(zip([*chances, other], names, strict=True), reverse=True)[:2]
    return Choice(UNCLEAR, False, ("could be " + " or ".join(name for _, name in likeliest),))
