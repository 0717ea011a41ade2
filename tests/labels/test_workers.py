import sys

import pytest

from simstud.labels import rules
from simstud.labels.workers import share_out


def test_workers_give_the_labels_of_one_process_in_order(problems, monkeypatch):
    items = [(problems[0], f"6 / 2 = 3, so 4 * 3 = {n}. They cost ${n}.") for n in (10, 11, 12, 13, 14, 12)]
    alone = rules.label_texts(items)
    here, label = [], rules._label
    monkeypatch.setattr(rules, "_label", lambda *item: here.append(item) or label(*item))
    monkeypatch.setattr(rules, "TEXTS_A_WORKER", 1)
    monkeypatch.setattr(rules, "cores", lambda: 2)
    assert rules.label_texts(items) == alone
    assert len(here) == 3


def test_a_worker_that_cannot_start_loses_nothing(monkeypatch):
    monkeypatch.setattr(sys, "executable", "no-such-python")
    assert share_out(list, range(7), 3) == list(range(7))


@pytest.mark.parametrize("size", [7, 100_000])
def test_a_worker_that_dies_loses_nothing(monkeypatch, size):
    monkeypatch.setattr("simstud.labels.workers._SERVE", "raise SystemExit(1)")
    assert share_out(list, list(range(size)), 2) == list(range(size))
