#!/usr/bin/env python3
"""Decode one sequence in SAL and in hmmlearn, on one thread each. It needs the package hmmlearn."""

import math
import random
import statistics
import subprocess
import sys
import timeit

from measuring import IN_PROCESS, print_table
from viterbi_fixtures import SYMBOLS, model_of


def compare(states: int, length: int) -> list[object]:
    rng = random.Random(1)
    edges = [(rng.randrange(to), to) for to in range(1, states) for _ in range(2)]
    weights = [[rng.randint(1, 999) for _ in range(SYMBOLS)] for _ in range(states)]
    observations = [rng.randrange(SYMBOLS) for _ in range(length)]
    lines = [[end for edge in edges for end in edge], [weight for row in weights for weight in row], observations]
    answer = subprocess.run([IN_PROCESS, "viterbi", str(states)], input="\n".join(" ".join(map(str, line)) for line in lines),
                            stdout=subprocess.PIPE, text=True, check=True).stdout
    ours, log_probability = map(float, answer.split())
    model = model_of(edges, weights)
    sequence, found = [[symbol] for symbol in observations], []
    theirs = 1000 * statistics.median(timeit.repeat(lambda: found.append(model.decode(sequence)[0]), number=1, repeat=3))
    if not math.isclose(found[0], log_probability, rel_tol=1e-6):
        sys.exit(f"SAL's path has a log probability of {log_probability}, and hmmlearn's {found[0]}")
    return [f"{states:,}", f"{length:,}", f"{theirs:,.0f} ms", f"{ours:,.0f} ms", f"{theirs / ours:.1f}"]


if __name__ == "__main__":
    print_table(["States", "Observations", "hmmlearn", "SAL", "Times as fast"],
                (compare(*sizes) for sizes in ((10, 100_000), (100, 100_000), (1000, 2000))))
