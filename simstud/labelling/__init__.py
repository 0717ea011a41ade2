"""Decide, with no model, whether a solution is correct and which strategy it uses."""

from simstud.labelling.comparison import parse_answer
from simstud.labelling.labeller import check_work, label_text
from simstud.labelling.verdicts import OTHER, UNCLEAR, Label, Work

__all__ = ["OTHER", "UNCLEAR", "Label", "Work", "check_work", "label_text", "parse_answer"]
