"""Whose label a solution carries: the rules', a model judge's or a person's."""
