"""Measure how a solution resembles each strategy of a codebook."""

import math
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from simstud.labelling.methods import EXPLORATORY
from simstud.labelling.profiles import VIEWS, Profile
from simstud.labelling.question import Question
from simstud.labelling.reading import MAX_CHARACTERS, Reading
from simstud.labelling.sentences import read_sentences
from simstud.labelling.wording import stems_of
from simstud.problems.schema import Strategy

Traits = dict[str, float]

# What a trait that no strategy has counts for, beside one that a single strategy has.
_NOVELTY = {"steps": 0.8, "outline": 0.6, "numbers": 0.8, "equations": 0.4, "methods": 0.4, "words": 0.25}


@dataclass(frozen=True, eq=False)
class Entry:
    """A strategy, read: each of its examples and formulas, its description, and all of them pooled."""

    id: str
    profiles: list[Profile]
    pooled: dict[str, Traits]
    typical: dict[str, Traits]
    cues: list[tuple[str, str]]  # as written, and as stems
    worked: bool  # whether it has more than a description

    @property
    def has_formula(self) -> bool:
        return any(profile.written for profile in self.profiles)


class Codebook:
    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self._rarity = {view: _rarity([entry.pooled[view] for entry in self.entries]) for view in VIEWS}
        self._norms = [self._norm(entry.typical["words"]) for entry in self.entries]

    def _norm(self, words: Traits) -> float:
        rarity = self._rarity["words"]
        return math.sqrt(sum((w * rarity.get(t, _NOVELTY["words"])) ** 2 for t, w in words.items())) or 1.0

    def owners(self, profile: Profile) -> list[Entry]:
        """The strategies with an example or formula that writes out this very computation."""
        return [e for e in self.entries if any(p.written and p.key == profile.key for p in e.profiles)]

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
            measures["wording, beside the best"] = cosine / (max(cosines) + 0.1)
        owners = self.owners(profile)
        for measures, entry in zip(found, self.entries, strict=True):
            measures["sole owner of the formula"] = float(owners == [entry]) * (
                1.0 if profile.written else 0.5
            )
        return [*found, self._strangeness(profile, found)]

    def _resemblance(self, profile: Profile, entry: Entry) -> dict[str, float]:
        measures = {}
        for view in VIEWS[:-1]:
            traits, rarity = profile.traits[view], self._rarity[view]
            if not traits and not entry.pooled[view]:
                continue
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
            # Of the forms that a strategy takes, the nearest counts; a method's words are in most of them.
            forms = [entry.typical[view]] if view == "methods" else [p.traits[view] for p in entry.profiles]
            lacking = min(_lacking(form, traits, rarity) for form in forms)
            measures[f"{view} lacking"] = min(lacking, 2.0) / 2
        same = [p.certainty * (1.0 if p.written else 0.3) for p in entry.profiles if p.key == profile.key]
        measures["same formula"] = math.sqrt(profile.certainty * max(same, default=0.0))
        overlap = max(len(p.path & profile.path) / (len(p.path | profile.path) or 1) for p in entry.profiles)
        skipped = min(len(p.path - profile.path) / (len(p.path) or 1) * p.certainty for p in entry.profiles)
        measures["path found"], measures["path lacking"] = overlap, skipped * profile.certainty
        measures["same outline"] = float(any(p.outline == profile.outline != "" for p in entry.profiles))
        measures["same ingredients"] = float(
            any(p.ingredients == profile.ingredients != "" for p in entry.profiles)
        )
        explores = {m for m in profile.traits["methods"] if m in EXPLORATORY}
        measures["same exploration"] = float(any(m in entry.pooled["methods"] for m in explores))
        measures["cue"] = min(len(cues_in(profile, entry)), 2) ** 0.5
        measures["no formula known"] = float(not entry.has_formula)
        return measures

    def _strangeness(self, profile: Profile, found: list[dict[str, float]]) -> dict[str, float]:
        measures = {"other": 1.0, "other: certainty": profile.certainty}
        measures["other: formulas known"] = sum(e.has_formula for e in self.entries) / max(
            len(self.entries), 1
        )
        for name in (
            "same formula",
            "steps found",
            "equations explained",
            "numbers found",
            "same exploration",
        ):
            measures[f"other: best {name}"] = max(
                (resemblance.get(name, 0.0) for resemblance in found), default=0.0
            )
        measures["other: only descriptions"] = float(not any(entry.worked for entry in self.entries))
        measures["other: an equation"] = float(bool(profile.traits["equations"]))
        for view in ("steps", "numbers", "outline"):
            traits = profile.traits[view]
            novel = sum(weight for trait, weight in traits.items() if trait not in self._rarity[view])
            measures[f"other: new {view}"] = novel / (sum(traits.values()) + 0.5)
        return measures


def cues_in(profile: Profile, entry: Entry) -> list[str]:
    return [cue for cue, stems in entry.cues if stems in profile.phrases]


def _found(wanted: Traits, traits: Traits, rarity: Traits) -> float:
    shared = sum(min(weight, traits.get(trait, 0)) * rarity.get(trait, 0) for trait, weight in wanted.items())
    return shared / (sum(weight * rarity.get(trait, 0) for trait, weight in wanted.items()) + 0.3)


def _lacking(wanted: Traits, traits: Traits, rarity: Traits) -> float:
    return sum(
        max(weight - traits.get(trait, 0), 0) * weight * rarity.get(trait, 0)
        for trait, weight in wanted.items()
    )


def _rarity(pools: list[Traits]) -> Traits:
    """1 for a trait of one strategy, falling towards 0 for a trait of all."""
    counts: Traits = defaultdict(float)
    for pool in pools:
        for trait, weight in pool.items():
            counts[trait] += min(1.0, weight * 1.5)
    size = len(pools) + 0.7
    return {trait: math.log(size / max(count, 1)) / math.log(size) for trait, count in counts.items()}


def read_entry(strategy: Strategy, question: Question, answer: Fraction | None) -> Entry:
    examples = [Reading(text[:MAX_CHARACTERS], question) for text in strategy.examples]
    worked = [reading.method(reading.target).profile for reading in examples]
    formulas = [Reading(text[:MAX_CHARACTERS], question).method(answer).profile for text in strategy.formulas]
    name = strategy.name or strategy.id.replace("-", " ").replace("_", " ")
    described = Reading(f"{name}\n{strategy.description}"[:MAX_CHARACTERS], question).sketch(answer)
    pooled: dict[str, Traits] = {view: {} for view in VIEWS}
    typical: dict[str, Traits] = {view: defaultdict(float) for view in VIEWS}
    for view in VIEWS:
        # A description has the right words, but only worked text is sure to have the right steps.
        verbal = view in ("words", "methods")
        sources = [(profile, 1.0) for profile in (worked if verbal else [*worked, *formulas])]
        sources.append((described, 0.3 if sources and not verbal else 1.0))
        total = sum(share for _, share in sources)
        for profile, share in sources:
            for trait, strength in profile.traits[view].items():
                pooled[view][trait] = max(pooled[view].get(trait, 0), strength * (0.6 + 0.4 * share))
                typical[view][trait] += strength * share / total
    cues = [(cue, stems) for cue in strategy.cues if (stems := _cue_stems(cue, question)).strip()]
    profiles = [*worked, *formulas] or [described]
    return Entry(strategy.id, profiles, pooled, typical, cues, bool(worked or formulas))


def _cue_stems(cue: str, question: Question) -> str:
    tokens = [token for sentence in read_sentences(cue[:200], question.setting) for token in sentence.tokens]
    return f" {' '.join(stems_of(tokens))} "
