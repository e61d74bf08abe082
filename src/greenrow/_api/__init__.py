"""The public names, gathered from each area."""

from greenrow._api import analysis, coach, games, openings, solver, speedrun
from greenrow._api.analysis import *  # noqa: F403
from greenrow._api.coach import *  # noqa: F403
from greenrow._api.games import *  # noqa: F403
from greenrow._api.openings import *  # noqa: F403
from greenrow._api.solver import *  # noqa: F403
from greenrow._api.speedrun import *  # noqa: F403

__all__: list[str] = []
__all__ += analysis.__all__
__all__ += coach.__all__
__all__ += games.__all__
__all__ += openings.__all__
__all__ += solver.__all__
__all__ += speedrun.__all__
