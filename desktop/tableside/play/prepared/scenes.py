"""Changing the prepared scenes, and putting them on the table."""

from collections.abc import Callable, Iterable
from typing import Any

from tableside.campaign.preparation.adventure import Adventure
from tableside.campaign.preparation.scene_list import MOST_SCENES, Listed, Status
from tableside.play.client import Client
from tableside.play.coming import is_shown, next_handout
from tableside.play.controller import Controller
from tableside.rules.common.prepared.scene import AnyScene, PreparedHandout
from tableside.rules.common.prepared.steps import PlayScene, Prepare, staging_of
from tableside.rules.common.props.handouts import ShowHandout
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.step import Step
from tableside.rules.engine.words import counted


class PreparedScenes:
    """Scenes go by their place in the list. As with the client's own moves, each change gives
    whether it was made, and the client's `refusal` says why not."""

    def __init__(self, client: Client, controller: Controller) -> None:
        staging = staging_of(controller.campaign.game)
        assert staging
        assert controller.scenes
        self.client, self.staging = client, staging
        self._campaign, self._list = controller.campaign, controller.scenes

    @property
    def statuses(self) -> list[Status]:
        """Of every scene; but only whoever runs the game is told of any."""
        return [one.status for one in self._list.listed] if self.client.role.runs_the_game else []

    def scene(self, at: int) -> AnyScene:
        return self._list.scene(range(len(self.statuses))[at])

    @property
    def pack(self) -> Any:
        return self._campaign.table.pack

    def is_shown(self, handout: PreparedHandout) -> bool:
        return is_shown(handout, self._campaign.table)

    def as_adventure(self, title: str, scenes: tuple[AnyScene, ...]) -> Adventure:
        ids = sorted({id for scene in scenes for id in scene.pictures})
        pictures = {id: one for id in ids if (one := self._campaign.journal.picture(id))}
        return Adventure(self._campaign.game.id, title, scenes, pictures)

    # Preparing

    def _change(
        self, what: str, change: Callable[[list[Listed]], object], pictures: Iterable[bytes] = ()
    ) -> bool:
        def step() -> Step[Any]:
            change(listed := list(self._list.listed))
            if len(listed) > MOST_SCENES:
                raise Refusal(
                    f"That would make {counted(len(listed), 'scene')}, and there is room for "
                    f"{MOST_SCENES}. Remove some first."
                )
            return Prepare(prepared=self._list.stored(listed, pictures), what=what)

        return self.client.begin_made(step)

    def add(self, at: int, scene: AnyScene) -> bool:
        return self._change("a new scene", lambda listed: listed.insert(at, Listed(scene)))

    def load(self, adventure: Adventure) -> bool:
        """After whatever is there."""
        new, pictures = map(Listed, adventure.scenes), adventure.pictures.values()
        return self._change("loading an adventure", lambda listed: listed.extend(new), pictures)

    def put(self, at: int, scene: AnyScene, pictures: Iterable[bytes] = ()) -> bool:
        """With any pictures that the campaign does not have yet."""

        def change(listed: list[Listed]) -> None:
            listed[at] = listed[at]._replace(scene=scene)

        return scene == self.scene(at) or self._change("a change to a scene", change, pictures)

    def remove(self, at: int) -> bool:
        return self._change("removing a scene", lambda listed: listed.pop(at))

    def move(self, at: int, to: int) -> bool:
        return self._change("moving a scene", lambda listed: listed.insert(to, listed.pop(at)))

    def mark(self, at: int, status: Status) -> bool:
        def change(listed: list[Listed]) -> None:
            listed[at] = listed[at]._replace(status=status)

        what = "skipping a scene" if status == "skipped" else "putting a scene back"
        return self._change(what, change)

    # Playing

    def play(self, at: int | None = None) -> bool:
        """By default, the first that is still waiting."""

        def step() -> Step[Any]:
            if (chosen := self._list.first("waiting") if at is None else at) is None:
                raise Refusal("No prepared scene is waiting.", tip="Ctrl+E prepares one.")
            self.staging.check_time(self._campaign.table)
            listed = [
                one._replace(status="played") if one.status == "playing" else one
                for one in self._list.listed
            ]
            listed[chosen] = listed[chosen]._replace(status="playing")
            fields = self.scene(chosen).model_dump(mode="json", exclude={"notes", "handouts"})
            game = self._campaign.game.id
            return PlayScene(game=game, scene=fields, prepared=self._list.stored(listed))

        return self.client.begin_made(step)

    def show(self, handout: PreparedHandout | None = None) -> bool:
        """By default, the first of this scene's that the table has not seen."""

        def step() -> Step[Any]:
            if not (one := handout or next_handout(self._list, self._campaign.table)):
                raise Refusal("This scene has no handout left to show.")
            return ShowHandout(handout=one.as_shown())

        return self.client.begin_made(step)
