"""The games of the study, with their true probabilities."""

from collections.abc import Callable
from functools import partial

from floorcert.reproduction.studies.shield.games.bertrand import bertrand
from floorcert.reproduction.studies.shield.games.game import Game
from floorcert.reproduction.studies.shield.games.gathering import gathering
from floorcert.reproduction.studies.shield.games.pursuit import pursuit
from floorcert.reproduction.studies.shield.games.stag_hunt import stag_hunt

GAMES: dict[str, Callable[[], Game]] = {
    "bertrand": bertrand,
    "gathering": gathering,
    "markov_stag_hunt": stag_hunt,
    "pursuit": partial(pursuit, ego=(3, 0), guard=(3, 6)),
    "pursuit_easy": partial(pursuit, ego=(4, 1), guard=(0, 0)),
}
