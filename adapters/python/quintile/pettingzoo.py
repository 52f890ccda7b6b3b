"""Every game as a PettingZoo environment (AEC). An action is one click, so an agent may act several times in a row."""

from typing import Any

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from ._checks import whole_number
from ._native import Game
from .arrays import _planes

__all__ = ["env", "raw_env"]

_Observation = dict[str, NDArray[np.uint8] | NDArray[np.int8]]

_AGENTS = {"white": "player_0", "black": "player_1"}
_WHITE_REWARD = {"p1win": 1, "p2win": -1, "draw": 0, "none": 0}
_MOST_PLIES = 20_000
_RENDER_MODES = ["ansi", "human"]


def env(
    name: str = "hexquint", *, size: int | None = None, max_plies: int = 500, render_mode: str | None = None
) -> AECEnv[str, _Observation, int | None]:
    """The environment, wrapped so that using it before `reset` is an error."""
    return wrappers.OrderEnforcingWrapper(raw_env(name, size=size, max_plies=max_plies, render_mode=render_mode))


class raw_env(AECEnv[str, _Observation, int | None]):
    """A game is truncated after `max_plies` moves, or if it outgrows the square of `size` cells a side."""

    def __init__(
        self, name: str = "hexquint", *, size: int | None = None, max_plies: int = 500, render_mode: str | None = None
    ) -> None:
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise ValueError(f"render_mode must be one of {_RENDER_MODES} or None, not {render_mode!r}")
        self.game = Game(name)
        self.render_mode = render_mode
        self.metadata = {
            "name": f"quintile_{self.game.name}_v0",
            "render_modes": _RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = list(_AGENTS.values())
        self._size = size
        self._max_plies = whole_number("max_plies", max_plies, 1, _MOST_PLIES)
        planes = _planes(self.game.name, size)
        if planes.observe(self.game, []) is None:
            raise ValueError(f"{self.game.name} does not fit in size={size}")
        self._shape = (planes.size, planes.size, len(planes.names))
        self._action_count = planes.actions
        self.action_spaces = {agent: self._new_action_space() for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}

    def _new_action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self._action_count)

    def _new_observation_space(self) -> spaces.Space[Any]:
        return spaces.Dict(
            observation=spaces.Box(0, 255, self._shape, np.uint8),
            action_mask=spaces.Box(0, 1, (self._action_count,), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Nothing in a game is random, so `seed` changes nothing. The option "position" sets the start."""
        game = Game(self.game.name, (options or {}).get("position", "startpos"))
        if game.result != "none" or _planes(game.name, self._size).observe(game, []) is None:
            raise ValueError(f"the position {game.fen} is finished, or does not fit in size={self._shape[0]}")
        self.game = game
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.infos = {agent: {} for agent in self.agents}
        self._plies = 0
        self._clicks: list[int] = []
        self._look()

    def _look(self) -> None:
        """Brings everything up to date with the game and the clicks. A game that has outgrown its square keeps its
        last observation."""
        seen = _planes(self.game.name, self._size).observe(self.game, self._clicks)
        is_over = self.game.result != "none"
        is_cut_short = not is_over and (seen is None or self._plies >= self._max_plies)
        if seen is not None:
            self._observation = np.frombuffer(seen[0], np.uint8).reshape(self._shape)
        self._legal = {} if seen is None or is_over or is_cut_short else dict(seen[1])
        self.terminations = dict.fromkeys(self.agents, is_over)
        self.truncations = dict.fromkeys(self.agents, is_cut_short)
        self.agent_selection = _AGENTS[self.game.to_move]

    def observe(self, agent: str) -> _Observation:
        mask = np.zeros(self._action_count, np.int8)
        if agent == self.agent_selection:
            mask[list(self._legal)] = 1
        return {"observation": self._observation.copy(), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An action that the mask forbids raises ValueError and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        action = whole_number("the action", action, 0, self._action_count - 1)
        if action not in self._legal:
            raise ValueError(f"action {action} is not legal now; the legal ones are {sorted(self._legal)}")
        if (move := self._legal[action]) is None:
            self._clicks.append(action)
        else:
            self.game.play(move)
            self._plies += 1
            self._clicks = []
        self._look()
        white_reward = _WHITE_REWARD[self.game.result]
        self.rewards = {_AGENTS["white"]: white_reward, _AGENTS["black"]: -white_reward}
        self._accumulate_rewards()
        if self.render_mode == "human" and move is not None:
            self.render()

    def actions_of(self, move: str) -> list[int]:
        """The clicks that make a legal move from the start of this turn, such as the one that `analyze` chose."""
        wanted = self.game.copy().play(move)
        planes = _planes(self.game.name, self._size)
        beginnings: list[list[int]] = [[]]
        for clicks in beginnings:
            seen = planes.observe(self.game, clicks)
            for action, completed in seen[1] if seen else []:
                if completed == wanted:
                    return [*clicks, action]
                if completed is None:
                    beginnings.append([*clicks, action])
        raise ValueError(f"{wanted} does not fit in size={planes.size}")

    def render(self) -> str | None:
        if self.render_mode is None:
            logger.warn("render() shows nothing without a render_mode")
        elif self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
