"""Measure how a solution resembles each strategy of a codebook."""

import math
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from simstud.labelling.profiles import VIEWS, Profile, stems_of
from simstud.labelling.question import Question
from simstud.labelling.reading import MAX_CHARACTERS, Reading
from simstud.labelling.sentences import read_sentences
from simstud.problems.schema import Strategy

Traits = dict[str, float]

# What a trait that no strategy has counts for, beside one that a single strategy has.
_NOVELTY = {"steps": 0.8, "outline": 0.6, "numbers": 0.8, "equations": 0.4, "methods": 0.4, "words": 0.25}
_DESCRIPTION = 0.75


@dataclass(frozen=True)
class Entry:
    """A strategy, read: each of its examples and formulas, its description, and all of them pooled."""

    id: str
    profiles: list[Profile]
    pooled: dict[str, Traits]
    typical: dict[str, Traits]
    cues: list[tuple[str, str]]  # as written, and as stems
    certainty: float


class Codebook:
    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self._rarity = {view: _rarity([entry.pooled[view] for entry in self.entries]) for view in VIEWS}
        self._norms = [self._norm(entry.typical["words"]) for entry in self.entries]

    def _norm(self, words: Traits) -> float:
        rarity = self._rarity["words"]
        return math.sqrt(sum((w * rarity.get(t, _NOVELTY["words"])) ** 2 for t, w in words.items())) or 1.0

    def resemblances(self, profile: Profile) -> list[dict[str, float]]:
        """For each strategy, named measures of resemblance; the last item is for "none of these"."""
        norm = self._norm(profile.traits["words"])
        found = [self._resemblance(profile, entry) for entry in self.entries]
        rarity = self._rarity["words"]
        cosines = [
            sum(
                w * entry.typical["words"].get(t, 0) * rarity.get(t, 0) ** 2
                for t, w in profile.traits["words"].items()
            )
            / (norm * entry_norm)
            for entry, entry_norm in zip(self.entries, self._norms, strict=True)
        ]
        for measures, cosine in zip(found, cosines, strict=True):
            measures["wording"] = cosine
            measures["wording, beside the best"] = cosine / (max(cosines) + 0.03)
        return [*found, self._strangeness(profile)]

    def _resemblance(self, profile: Profile, entry: Entry) -> dict[str, float]:
        measures = {}
        for view in VIEWS[:-1]:
            traits, rarity = profile.traits[view], self._rarity[view]
            shared = sum(min(w, entry.pooled[view].get(t, 0)) * rarity.get(t, 0) for t, w in traits.items())
            foreign = sum(
                w * rarity[t] for t, w in traits.items() if t in rarity and t not in entry.pooled[view]
            )
            whole = sum(w * rarity.get(t, _NOVELTY[view]) for t, w in traits.items())
            measures[f"{view} explained"] = shared / (whole + 0.3)
            measures[f"{view} of others"] = min(foreign, 2.0) / 2
            measures[f"{view} found"] = max(
                _found(example.traits[view], traits, rarity) for example in entry.profiles
            )
            lacking = sum(
                max(w - traits.get(t, 0), 0) * w * rarity[t] for t, w in entry.typical[view].items()
            )
            measures[f"{view} lacking"] = min(lacking, 2.0) / 2
        same = [p.certainty for p in entry.profiles if p.key == profile.key]
        measures["same formula"] = profile.certainty * max(same, default=0.0)
        measures["cue"] = min(len(cues_in(profile, entry)), 2) ** 0.5
        measures["no formula known"] = 1 - entry.certainty
        return measures

    def _strangeness(self, profile: Profile) -> dict[str, float]:
        measures = {"other": 1.0, "other: certainty": profile.certainty}
        measures["other: formulas known"] = sum(e.certainty for e in self.entries) / max(len(self.entries), 1)
        for view in ("steps", "numbers", "outline"):
            traits = profile.traits[view]
            novel = sum(weight for trait, weight in traits.items() if trait not in self._rarity[view])
            measures[f"other: new {view}"] = novel / (sum(traits.values()) + 0.5)
        return measures


def cues_in(profile: Profile, entry: Entry) -> list[str]:
    return [cue for cue, stems in entry.cues if stems in profile.phrases]


def _found(wanted: Traits, traits: Traits, rarity: Traits) -> float:
    shared = sum(min(weight, traits.get(trait, 0)) * rarity[trait] for trait, weight in wanted.items())
    return shared / (sum(weight * rarity[trait] for trait, weight in wanted.items()) + 0.3)


def _rarity(pools: list[Traits]) -> Traits:
    """1 for a trait of one strategy, falling towards 0 for a trait of all."""
    counts: Traits = defaultdict(float)
    for pool in pools:
        for trait, weight in pool.items():
            counts[trait] += min(1.0, weight * 1.5)
    size = len(pools) + 0.7
    return {trait: math.log(size / max(count, 1)) / math.log(size) for trait, count in counts.items()}


def read_entry(strategy: Strategy, question: Question, answer: Fraction | None) -> Entry:
    def read(text: str) -> Profile:
        reading = Reading(text[:MAX_CHARACTERS], question)
        agrees = reading.answer is not None and text in strategy.examples
        return reading.method(reading.target if agrees or answer is None else answer).profile

    worked = [read(text) for text in (*strategy.examples, *strategy.formulas)]
    name = strategy.name or strategy.id.replace("-", " ").replace("_", " ")
    described = read(f"{name}\n{strategy.description}")
    pooled: dict[str, Traits] = {view: {} for view in VIEWS}
    typical: dict[str, Traits] = {view: defaultdict(float) for view in VIEWS}
    for view in VIEWS:
        # A description has the right words, but only a worked example is sure to have the right steps.
        share = 1.0 if view in ("words", "methods") or not worked else _DESCRIPTION * 0.4
        sources = [
            (p, 1.0)
            for p in (worked if view not in ("words", "methods") else worked[: len(strategy.examples)])
        ]
        sources.append((described, share))
        for profile, weight in sources:
            for trait, strength in profile.traits[view].items():
                pooled[view][trait] = max(pooled[view].get(trait, 0), strength * max(weight, _DESCRIPTION))
                typical[view][trait] += strength * weight / sum(w for _, w in sources)
    cues = [(cue, _cue_stems(cue, question)) for cue in strategy.cues]
    profiles = [*worked, described]
    certainty = max(profile.certainty for profile in profiles)
    return Entry(strategy.id, profiles, pooled, typical, [cue for cue in cues if cue[1].strip()], certainty)


def _cue_stems(cue: str, question: Question) -> str:
    tokens = [token for sentence in read_sentences(cue[:200], question.setting) for token in sentence.tokens]
    return f" {' '.join(stems_of(tokens))} "
