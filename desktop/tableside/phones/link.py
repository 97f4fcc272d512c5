"""One open campaign, as the phones see it and play it. `play` decides what each may see and do."""

import secrets
from collections.abc import Callable
from typing import Any

from tableside.campaign.errors import CannotSave
from tableside.phones import scenes
from tableside.phones.messages import Asking, Sent, Showing
from tableside.phones.wire import Json, digest, handle_of, plain
from tableside.play.client import MOVED_ON
from tableside.play.controller import Controller
from tableside.play.remote import Remote
from tableside.play.roles import TABLE, Role
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.step import Step

Offers = dict[str, tuple[Step[Any], str]]
"""By handle: a step, and the name for its action."""
NOT_SAVED = "That move could not be saved, so it was not made. The computer's screen says why."


class Link:
    def __init__(self, controller: Controller, not_saved: Callable[[CannotSave], object]) -> None:
        self.controller, self.id = controller, controller.campaign.id
        self._not_saved = not_saved
        self._opening = secrets.token_hex(4)
        """Questions are counted afresh whenever a campaign is opened."""
        self._clients: dict[Role, Remote] = {}
        self._kept: dict[object, Json] = {}
        self._kept_at: object = None

    @property
    def mark(self) -> object:
        """It differs whenever a page might."""
        play = self.controller
        dice = play.intake.offer, play.intake.query
        return self._opening, play.question, play.paused, dice, play.timers.readings

    @property
    def names(self) -> dict[str, str]:
        return {one.id: one.name for one in self.controller.campaign.table.characters}

    def client(self, role: Role) -> Remote:
        if role not in self._clients:
            self._clients[role] = Remote(self.controller, role, self._not_saved)
        return self._clients[role]

    def _once(self, key: object, work_out: Callable[[], Json]) -> Json:
        if self._kept_at != (mark := self.mark):
            self._kept, self._kept_at = {}, mark
        if key not in self._kept:
            self._kept[key] = work_out()
        return self._kept[key]

    # Seeing

    def state(self, role: Role, showing: Showing) -> Json:
        """The seats share all that the room sees, so it is worked out once for them."""
        client, onlooker = self.client(role), role if role.runs_the_game else TABLE
        state = {
            **self._once(("scene", onlooker), lambda: self._scene(self.client(onlooker))),
            "seat": role.character,
            "runs": role.runs_the_game,
            "form": self._once(("form", role), lambda: plain(client.form())),
            "may_take_back": client.may_take_back,
            "may_carry_on": client.may_carry_on,
        }
        if showing.tab == "sheets":
            sheets = self.client(onlooker).sight.sheets()
            own = [one for one in sheets if role.runs_the_game or one.id == role.character]
            state["sheets"] = self._once(("sheets", role), lambda: plain(own, handle_of))
        elif showing.tab == "story":
            key = "story", onlooker, showing.sessions
            state["story"] = self._once(key, lambda: _story(self.client(onlooker), showing))
        elif showing.tab == "commands":
            state["commands"] = plain(client.game_commands() + client.shared_commands(), handle_of)
        elif showing.tab == "scenes":
            state["scenes"] = scenes.listed(prepared) if (prepared := client.scenes) else []
        return state

    def _scene(self, client: Remote) -> Json:
        now = client.snapshot()
        previews = getattr(now.prompt, "preview", None)  # then it follows the keyboard's draft
        shown = {
            "campaign": digest(self.id),
            "question": f"{self._opening}.{now.question}",
            "style": now.style,
            "prompt": now.prompt,
            "working": None if previews else now.working,
            "honours": now.honours,
            "latest": [logged.event.text for logged in now.latest],
            "recap": now.look_back.lines if now.look_back else (),
            "offer": [str(die) for die in now.offer.dice] if now.offer else (),
            "pause": {"lines": now.lines, "veils": now.veils} if self.controller.paused else None,
            "notes": now.coming.notes,
            "waiting": now.waiting,
            "undo": now.undo_name,
            "redo": now.redo_name,
        }
        view = plain(now.view, handle_of) if client.role.runs_the_game else plain(now.view)
        return plain(shown) | {"view": view}

    def preview(self, role: Role, asking: Asking) -> Json:
        client = self.client(role)
        if asking.step:
            return plain(client.form_for(self._offered(role, asking.step)[0], asking.filled))
        client.show_ticks(asking.filled, self._number(asking.question))
        return plain(client.form(asking.filled))

    # Moves

    def _number(self, question: str) -> int:
        opening, _, number = question.partition(".")
        if opening != self._opening or not number.isdecimal():
            raise Refusal(MOVED_ON)
        return int(number)

    def _offered(self, role: Role, handle: str) -> tuple[Step[Any], str]:
        offers: Offers = self._once(("offers", role), lambda: _offers(self.client(role)))
        if handle not in offers:
            raise Refusal("That cannot be done now.")
        return offers[handle]

    def move(self, role: Role, sent: Sent) -> Json:
        """Raises `Refusal`. An edit that asks something is not begun: its form is given."""
        client, question = self.client(role), self._number(sent.question)
        client.clear_messages()
        match sent.do:
            case "begin":
                step, name = self._offered(role, sent.step)
                if form := client.form_for(step):
                    return {"form": plain(form)}
                made = client.begin(step, name)
            case "edit":
                step, name = self._offered(role, sent.step)
                made = client.edit(step, sent.filled, name)
            case "answer":
                made = client.fill_in(sent.filled, question)
            case "roll":
                made = client.have_app_roll(sent.filled, question)
            case "use_offer":
                made = client.use_offer(sent.filled, question)
            case "take_back":
                made = client.take_back(question)
            case "undo":
                made = client.is_current(question) and client.undo()
            case "redo":
                made = client.is_current(question) and client.redo()
            case "drop":
                made = client.is_current(question) and client.drop(sent.action)
            case "play_scene" | "skip_scene" | "show_handout" if prepared := client.scenes:
                made = client.is_current(question) and scenes.move(prepared, sent)
            case "carry_on":
                made = client.carry_on()
            case _:
                raise Refusal("That cannot be done from this phone.")
        _check(client, made)
        return {}

    def set_portrait(self, role: Role, picture: bytes) -> None:
        client = self.client(role)
        client.clear_messages()
        _check(client, client.set_portrait(picture))


def _check(client: Remote, made: bool) -> None:
    if not made:
        raise Refusal(client.refusal or NOT_SAVED)


def _offers(client: Remote) -> Offers:
    """Every step that this role is shown. Whether it may begin one is for the client to say."""
    offers: Offers = {handle: (step, "") for handle, step in client.standing_offers.items()}

    def note(step: Step[Any]) -> None:
        offers[handle_of(step)] = step, ""

    role = client.role
    sheets = [s for s in client.sight.sheets() if role.runs_the_game or s.id == role.character]
    plain([sheets, client.shared_commands()], note)
    if role.runs_the_game:
        plain(client.snapshot().view, note)
    return offers | {handle_of(one.step): (one.step, one.label) for one in client.game_commands()}


def _story(client: Remote, showing: Showing) -> Json:
    chapters, earlier = client.sight.latest_story(showing.sessions)
    told = [
        {"title": chapter.title, "lines": [one._asdict() for one in chapter.paragraphs]}
        for chapter in chapters
    ]
    return {"earlier": earlier, "chapters": told, "handouts": plain(client.sight.handouts())}
