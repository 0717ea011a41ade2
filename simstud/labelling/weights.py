"""How much each measure of resemblance counts. Written by benchmarks/labeller/fit.py."""

WEIGHTS = {
    "steps explained": 3.0,
    "steps found": 3.0,
    "outline explained": 1.0,
    "outline found": 1.0,
    "numbers explained": 1.5,
    "numbers found": 1.5,
    "equations explained": 1.5,
    "equations found": 1.5,
    "methods explained": 1.5,
    "methods found": 1.5,
    "methods lacking": -1.0,
    "same formula": 2.0,
    "cue": 2.0,
    "wording": 4.0,
    "wording, beside the best": 1.5,
    "other": 1.0,
    "other: certainty": 1.5,
    "other: new steps": 3.0,
}
