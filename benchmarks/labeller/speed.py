"""Time the labeller on a study's worth of solutions, and on text built to be slow.

    python benchmarks/labeller/speed.py [--solutions 5838]

Times are CPU seconds of one process, so other work on the machine barely moves them.
"""

import argparse
import resource
import time
from itertools import cycle, islice
from pathlib import Path

from accuracy import read_rows

from simstud.labelling import label_text
from simstud.labelling.reading import MAX_CHARACTERS
from simstud.problems.load import load_problems

DATA = Path(__file__).parent / "data"
REPEATED = [
    *"()[{$*-9.,=:?\\a",
    *[
        " ",
        "\n",
        "1.",
        "1,",
        "1 ",
        "x=",
        "1/",
        "9^",
        "1+",
        "(1)",
        "(a ",
        "**",
        "<<",
        "\\[",
        "$$",
        "\\frac{",
        "{}",
    ],
    *[
        "\\boxed{1}",
        "twenty ",
        "one half ",
        "2x + 1 = 9\n",
        "7 * 8 = 57. ",
        "add 7 and ",
        "5 or ",
        "Answer: ",
    ],
    *["45 / 15 = 3 and 3 * 32.25 = 96.75\n", "You wrote 1 + 1 = 2.\n", "Check: 96.75\n", "1/3 = 0.33, "],
    *["c = 2 * 3\n", "take 4 and divide it by ", "twice ", "1, no, ", "2 squared ", "4/8 = 15/45 "],
    *["3(x - 2) = 3x - 2\n", "half of that is 7. ", "c = 2. The tip is 3. ", "2/3 becomes 7/12, "],
]
HOSTILE = {
    "9^9^9^9": "9^9^9^9 = 1",
    "10,000 nested brackets": "(" * 10_000 + "1" + ")" * 10_000,
    "a megabyte of one line": "45 / 15 = 3 and 3 * 32.25 = 96.75\n" * 30_000,
    "5,000 different numbers": ", ".join(map(str, range(100, 5_100))) + ". So it is 96.75",
    **{
        f"{piece!r} up to the limit": piece * (MAX_CHARACTERS // len(piece) - 9) + " 96.75"
        for piece in REPEATED
    },
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--solutions", type=int, default=5838)
    count = parser.parse_args().solutions
    problems = {problem.id: problem for problem in load_problems()}
    # Chat-model solutions are the longest. No label is cached, so repeating them flatters nothing.
    rows = read_rows(DATA / "dev-chat.jsonl")
    start = time.process_time()
    for row in islice(cycle(rows), count):
        label_text(problems[row["problem"]], row["text"])
    length = sum(len(row["text"]) for row in rows) / len(rows)
    print(f"{count:,} solutions of {length:.0f} characters on average: {time.process_time() - start:.1f} s")
    times = {}
    for name, text in HOSTILE.items():
        start = time.process_time()
        label_text(problems["3"], text)
        times[name] = time.process_time() - start
    for name in dict.fromkeys([*list(HOSTILE)[:3], *sorted(times, key=times.__getitem__, reverse=True)[:5]]):
        print(f"{name}: {times[name]:.2f} s")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB (on Linux)")


if __name__ == "__main__":
    main()
