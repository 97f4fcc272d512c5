"""The words of the transcripts in `play`: a table with its screens, phones and dice devices."""

import json
from itertools import count
from textwrap import shorten

from tableside.campaign.file.campaign import Campaign
from tableside.campaign.packs.builtin import builtin_pack
from tableside.campaign.preparation.adventure import shipped_adventure
from tableside.campaign.story.chapters import shifted
from tableside.dice.device import Die, Throw
from tableside.phones.host import Host
from tableside.phones.messages import Asking, Sent, Showing
from tableside.phones.pairing import Pairings
from tableside.play import roles
from tableside.play.controller import Controller
from tableside.play.drafts.kept import KINDS
from tableside.play.keyboard import Keyboard
from tableside.play.keys import BACK
from tableside.play.prepared.foes import FoeFinder, search
from tableside.play.prepared.scenes import PreparedScenes
from tableside.play.wearers import wearers
from tableside.rules.common.campaign_edits.retelling import AddLine, Reword
from tableside.rules.engine import prompt as prompts
from tableside.rules.engine.refusal import Refusal
from tableside.rules.registry import load_game
from tests.campaign.campaigns import picture
from tests.transcripts.described import inline, without_blanks

OF_A_SNAPSHOT = (
    *("covered", "may_answer", "refusal", "notice", "offer", "offer_seconds", "reading", "honours"),
    *("waiting", "coming", "came_back", "can_correct", "can_keep_misread", "undo_name"),
    *("redo_name", "look_back"),
)
KEYS = ("may_answer", "can peek")
"""Which the TV always lacks."""
BULKY = ("view", "style", "prompt", "working", "question", "campaign")
"""Of a phone's state. The games' transcripts hold these."""


def state_of(draft):
    """Every plain attribute and property."""
    state = {}
    for name in dir(draft):
        if not name.startswith("_") and name not in ("prompt", "pointed"):
            try:
                value = getattr(draft, name)
            except Refusal as why:
                value = str(why)
            if not callable(value):
                state[name] = value
    if "rows" in state:
        state["rows"] = [row.label for row in state["rows"][:1]]
    for name, field in (("field", state.pop("field", None)), *enumerate(state.pop("fields", ()))):
        if field:
            state[f"field {name}".removesuffix(" field")] = (field.typed, field.value, field.fault)
    return state


class Handset:
    """A phone, without the network."""

    def __init__(self, host, key):
        self._host, self._phone, self._sent = host, host.pairings.phone(key), count()

    def state(self, tab="play", **showing):
        return json.loads(json.dumps(self._host.state(self._phone, Showing(tab=tab, **showing))))

    def shows(self, tab, *path, **showing):
        part = self.state(tab, **showing)
        for key in path or (tab,):
            part = part[key]
        return without_blanks(part)

    def send(self, do, question=None, **more):
        own = {name: more.pop(name) for name in [*more] if name in Sent.model_fields}
        question = question or self.state().get("question", "")
        sent = {"id": str(next(self._sent)), "do": do, "question": question, "filled": more}
        return without_blanks(self._host.move(self._phone, Sent(**sent | own))) or None

    def preview(self, step="", **filled):
        asking = Asking(question=self.state()["question"], step=step, filled=filled)
        return without_blanks(self._host.preview(self._phone, asking))

    def edit(self, label, which):
        """The handle of an edit of the first line with this label."""
        sections = (s for sheet in self.state("sheets")["sheets"] for s in sheet["sections"])
        return next(e for s in sections for e in s["entries"] if e["label"] == label)["edits"][
            which
        ]

    def command(self, label):
        commands = self.state("commands")["commands"]
        return next(one["step"] for one in commands if one["label"].startswith(label))

    def portrait(self, colour):
        self._host.set_portrait(self._phone, picture(colour))

    def summary(self):
        state = self.state()
        if form := state.get("form"):
            asked = form["prompt"]
            offered = [one["id"] for one in (*asked.get("options", ()), *asked["side_actions"])]
            state["form"] = [asked["title"], len(offered), form["doubt"], form["guess"]]
        state["latest"] = [shorten(text, 30) for text in state.get("latest", ())]
        state["notes"] = shorten(state.get("notes", ""), 30)
        title = state.get("prompt", {}).get("title")
        return {key: v for key, v in state.items() if key not in BULKY} | {"title": title}


class Room:
    Answer, Die, Option, Amount = prompts.Answer, Die, prompts.Option, prompts.Amount
    prompts, roles, AddLine, Reword = prompts, roles, AddLine, Reword
    shifted = staticmethod(shifted)
    picture, wearers = staticmethod(picture), staticmethod(wearers)

    def __init__(self, script):
        self._script, self._now, self._play, self._told = script, 0.0, None, []
        self._phones, self._files = {}, count()
        script.callback(self.close)

    # A draft by itself

    def draft(self, kind, **fields):
        draft = self._script.names["it"] = KINDS[kind](kind(title="?", **fields))
        self._script.watch(lambda: state_of(draft))

    def options(self, how_many, **special):
        """Their ids are letters. `special` gives some of them more fields."""
        ids = (chr(ord("a") + n) for n in range(how_many))
        return tuple(prompts.Option(id, id, **special.get(id, {})) for id in ids)

    def press(self, keys):
        """Each key in turn, as the window routes it: `Enter` sends, and what is left is a stray."""
        draft, lines = self._script.names["it"], []
        for key in keys.split():
            try:
                used = draft.answer() if key == "Enter" else draft.press(key)
            except Refusal as why:
                used = str(why)
            if used is False:
                used = "stray" if key not in BACK and draft.takes_stray(key) else "unused"
            said = (
                self._script.changes() if used is True else [inline(used), *self._script.changes()]
            )
            lines.append(f"{key} → {', '.join(said)}")
        return "\n".join(lines)

    # A table

    def open(self, game, *, new=False, **changes):
        """`screen` is the shared screen, `gm` the GM's own and `tv` the room's."""
        self.close()
        game, path = load_game(game), self._script.folder / f"{next(self._files)}.tableside"
        pack = builtin_pack(game)
        table = game.new_table("New", pack) if new else game.demo_table(pack)
        self._seat(Campaign.create(path, game, table.but(**changes)))

    def reopen(self):
        path = self._play.campaign.path
        self.close()
        self._seat(Campaign.open(path))

    def _seat(self, campaign):
        play = self._play = Controller(campaign, lambda: self._now)
        screen, gm, tv = (
            Keyboard(play, role, self._told.append)
            for role in (roles.SHARED, roles.GM, roles.TABLE)
        )
        scenes = PreparedScenes(gm, play)
        self._script.names |= {"play": play, "screen": screen, "gm": gm, "tv": tv}
        self._script.names |= {"scenes": scenes, "foes": FoeFinder(scenes, play)}
        self._script.names["adventure"] = shipped_adventure(campaign.game)
        self._script.watch(self._watched)

    def close(self):
        if self._play:
            self._play.close()
        self._play = None

    def wait(self, seconds):
        self._now += seconds

    def keys(self, keys):
        screen = self._script.names["screen"]
        for key in keys.split():
            if not screen.ignores(key):
                _ = screen.confirm() if key == "Enter" else screen.press(key)

    def command(self, label):
        gm = self._script.names["gm"]
        commands = (*gm.game_commands(), *gm.shared_commands())
        found = next(one for one in commands if one.label.startswith(label))
        return gm.begin(found.step, found.label)

    def throw(self, *dice, request=None, out_of_sight=False, source="camera", **fields):
        """A die is its face on a D6, or a `Die`."""
        dice = tuple(one if isinstance(one, Die) else Die(one) for one in dice)
        request = self._play.intake.request if request is None else request
        screen = self._script.names["screen"]
        screen.thrown(Throw(dice, source, **fields), request, out_of_sight=out_of_sight)

    def find(self, text):
        found = search(text, self._script.names["foes"].everyone())
        return [(one.foe.name, one.source, one.count) for one in found]

    def _watched(self):
        if not (play := self._play):
            return self._on_phones()
        screen, tv = (self._on(self._script.names[name]) for name in ("screen", "tv"))
        draft = play.draft
        return {
            **screen,
            **{f"tv {key}": value for key, value in tv.items() if value and value != screen[key]},
            "tv lacks": [key for key in screen if screen[key] and not tv[key] and key not in KEYS],
            "draft": {key: v for key in ("typed", "text", "ticks") if (v := vars(draft).get(key))},
            "doubt": draft.doubt,
            "deaf": play.intake.deaf,
            "last owner": play.last_owner.character,
            **self._on_phones(),
        }

    def _on(self, client):
        now = client.snapshot()
        return {
            "events": [shorten(event.text, 80) for event in now.events],
            "asks": now.prompt.title,
            "story": [len(now.story), *(shorten(one.event.text, 30) for one in now.story[-1:])],
            **{name: getattr(now, name) for name in OF_A_SNAPSHOT},
            "timers": [(c.note, c.countdown.running) for c in now.view.cards if c.countdown],
            "can peek": client.can_peek,
        }

    # Phones. The room is their host's owner.

    def phone(self, kind="seat", make="phone"):
        """It is watched under the name of its variable, until that is given something else."""
        if "host" not in self._script.names:
            self._script.names["host"] = Host(self, Pairings())
        host, key = self._script.names["host"], f"{len(self._phones):032}"
        host.follow(self._play)
        host.join(host.pairings.codes[kind], key, make)
        self._phones[key] = Handset(host, key)
        return self._phones[key]

    def _on_phones(self):
        if not (host := self._script.names.get("host")):
            return {}
        host.follow(self._play)
        seen = {"roster": [(one.name, one.is_seated) for one in host.roster() if one.is_seated]}
        for name, phone in self._script.names.items():
            if isinstance(phone, Handset) and host.pairings.holds(phone._phone):
                seen |= {f"{name} {key}": value for key, value in phone.summary().items()}
        return seen | {"has a GM": host.has_gm, "camera": self._told}

    def phone_acted(self):
        pass

    def not_saved(self, error):
        raise error

    def use_camera(self, camera):
        self._told = ["on" if camera else "off"]
