#!/usr/bin/env python3
"""Write the cases on which SAL's Viterbi must agree with hmmlearn's.

    pip install hmmlearn && scripts/viterbi_fixtures.py > sal-modules/src/test/resources/hmmlearn.txt

Each case is a random graph, with cycles, whose closure gives the published model's transitions.
"""

import random

from hmmlearn.hmm import CategoricalHMM

CASES = 30
SYMBOLS = 4


def reachable(start: int, edges: list[tuple[int, int]]) -> set[int]:
    found = {start}
    while more := {to for source, to in edges if source in found} - found:
        found |= more
    return found


def model_of(edges: list[tuple[int, int]], weights: list[list[int]]) -> CategoricalHMM:
    states = len(weights)
    closure = [reachable(state, edges) for state in range(states)]
    model = CategoricalHMM(n_components=states, n_features=SYMBOLS)
    model.startprob_ = [1 / states] * states
    model.transmat_ = [[(to in reach) / len(reach) for to in range(states)] for reach in closure]
    model.emissionprob_ = [[weight / sum(row) for weight in row] for row in weights]
    return model


def case(rng: random.Random) -> str:
    states = rng.randint(2, 12)
    edges = [(a, b) for a in range(states) for b in range(states) if rng.random() < (0.25 if a < b else 0.04)]
    weights = [[rng.randint(1, 999) for _ in range(SYMBOLS)] for _ in range(states)]
    observations = [rng.randrange(SYMBOLS) for _ in range(rng.choice([1, 2, 5, 17, 60]))]
    log_probability, path = model_of(edges, weights).decode([[symbol] for symbol in observations], algorithm="viterbi")
    parts = [[end for edge in edges for end in edge], [w for row in weights for w in row], observations, list(path)]
    return "|".join([*(" ".join(map(str, part)) for part in parts), f"{log_probability:.9f}"])


if __name__ == "__main__":
    print("# Written by scripts/viterbi_fixtures.py: edges|emission weights|observations|path|log probability")
    generator = random.Random(1)
    for _ in range(CASES):
        print(case(generator))
