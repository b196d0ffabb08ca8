"""What the teacher learns from each ply of a game."""

import numpy as np

from games import CERTAIN, UNKNOWN, Array, Games

# How much of an expected score comes from later play, as `fivestone train` has it by default.
STUDENT_TD_LAMBDA = 0.7
# The teacher learns a score for each of these. The last predicts the result best, and is passed on.
TD_LAMBDAS = (0.0, STUDENT_TD_LAMBDA, 0.92)
# The share of the game's result in the chance of a draw.
RESULT_SHARE = 0.7
PROVEN_SCORE = 28_000
HOPELESS_SCORE = -600
DRAWISH_CHANCE = 0.9


def is_proven(games: Games) -> Array:
    return np.asarray(np.abs(games.best["score"]) >= PROVEN_SCORE)


def expected_scores(games: Games, td_lambda: float) -> Array:
    """For the side to move: the search's score, blended with the later ones and the result."""
    win, draw = games.searches["win"], games.searches["draw"]
    scores = (win + np.where(draw == UNKNOWN, 0, draw) / 2) / CERTAIN
    shares = np.where(~games.is_searched, 1, np.where(is_proven(games), 0, td_lambda))
    later = np.where(games.lengths % 2 == 0, games.results / 2, 1 - games.results / 2)
    ends = games.ends
    for back in range(1, games.lengths.max(initial=0) + 1):
        is_long = games.lengths >= back
        plies = ends[is_long] - back
        scores[plies] += shares[plies] * (1 - later[is_long] - scores[plies])
        later[is_long] = scores[plies]
    return np.asarray(scores)


def draw_chances(games: Games) -> Array:
    was_drawn = np.repeat(games.results == 1, games.lengths)
    draw = games.searches["draw"]
    own = np.where(draw == UNKNOWN, was_drawn, draw / CERTAIN)
    return np.where(is_proven(games), 0, own + RESULT_SHARE * (was_drawn - own))


def values(games: Games) -> Array:
    """By ply: the expected scores, and then the chance of a draw."""
    scores = [expected_scores(games, td_lambda) for td_lambda in TD_LAMBDAS]
    return np.stack([*scores, draw_chances(games)], axis=1).astype(np.float32)


def is_drawish(games: Games) -> Array:
    draw = games.searches["draw"]
    return np.asarray((draw != UNKNOWN) & (draw >= DRAWISH_CHANCE * CERTAIN))


def has_policy(games: Games) -> Array:
    """Among moves that all lose, the choice teaches nothing."""
    return np.asarray(games.is_searched & (games.best["score"] > HOPELESS_SCORE))
