"""Transcripts of the rules alone. Their moves:

    > start NAME                        one of `STARTS`
    > mark 3    > back to 3             to try another way from the same place
    > pick A | B    > roll 3 5    > total 12    > number 4    > numbers A=1 | B=2
    > text Some words    > side ID    > target ID    > enter
    > begin STEP                        a command, or an edit that the table or a sheet offers
    > scene 2                           of the adventure that ships
    > abandon

The parts of one answer are joined by `; `.
"""

import random
import re
from functools import partial

from tableside.campaign.preparation.adventure import shipped_adventure
from tableside.rules.common.commands import shared_commands
from tableside.rules.common.display.shown import sheets_for, view_for
from tableside.rules.common.prepared.steps import PlayScene, staging_of
from tableside.rules.engine import reducer
from tableside.rules.engine.game import Command
from tableside.rules.engine.prompt import Answer, Choose, Number, Numbers, Text
from tableside.rules.engine.reducer import Abandon, Begin
from tableside.rules.engine.refusal import Refusal
from tableside.rules.engine.secrecy import as_seen, worded
from tableside.rules.registry import load_game
from tests.rules.random_play import edit_steps
from tests.transcripts.described import changes, inline, lines
from tests.transcripts.starts import STARTS

AUDIENCES = ("gm", "table")
LABEL = r""" label=('[^']*'|"[^"]*"|[^ )]*)"""
"""Of an edit. The event of any edit that is made shows it."""
VARYING = (
    r"\bid\d+|(?<=characters )\S+|(?<=foes )\S+",
    r" (skills|abilities|cliches) [\w-]+",
    r"""\d\d+|[3-9]|['"]""",
)
"""With people's names: what does not make a line a new one."""


class NotOnOffer(Exception):
    pass


def short(id):
    """`path=('foes', 'id5')` becomes `path=foes/id5`."""
    return re.sub(r"\('(.*?)',?\)", lambda found: found[1].replace("', '", "/"), id)


def id_of(step):
    return short(Command("", step).id)


def _same(one, other):
    return getattr(one, "id", "") == getattr(other, "id", "")


class GameScript:
    def __init__(self, game):
        self.game, self.played = load_game(game), None
        self._marks, self._last, self._shown = {}, {}, set()

    @property
    def table(self):
        return self.played.state.table

    def follow(self, move):
        """The lines that it gives."""
        before = self.played
        if move.startswith("mark "):
            self._marks[move.removeprefix("mark ")] = before
            return []
        if move.startswith("back to "):
            if not (marked := self._marks.get(move.removeprefix("back to "))):
                raise NotOnOffer
            self.played = marked
            return self._named([f"? {inline(worded(self.played.prompt.title, 'gm'))}"])
        if move.startswith("start "):
            table = STARTS[self.game.id][move.removeprefix("start ")]()
            self.played = reducer.start(self.game, table, partial(random.Random(0).randint, 1))
            return self._named([*self._question(), *self._new(self._standing())])
        try:
            made = self.read(move)
        except KeyError:
            raise NotOnOffer from None
        said = self._new(self._both_ways("preview", self.preview(made)))
        try:
            self.played = self.play(made)
        except Refusal as why:
            for_gm, for_room = (worded(str(why), who) for who in AUDIENCES)
            said.append(f"refused{' in secret' if why.secret else ''}: {for_gm}")
            return self._named(said if for_room == for_gm else [*said, f"room: {for_room}"])
        for event in self.played.events:
            told = lines("event", event)
            said += self._new(told) if event.kind == "roll" else told
        stored = (one.state.table.model_dump(mode="json") for one in (before, self.played))
        said += (f"now {change}" for change in changes(*stored))
        said += self._new([f"undo {inline(self.played.name)}"])
        return self._named([*said, *self._question(), *self._new(self._standing())], before)

    # Moves

    def play(self, move):
        state = self.played.state
        dice = random.Random(f"{state.actions_begun} {state.step.kind}")
        return reducer.play(self.game, state, move, partial(dice.randint, 1))

    def commands(self):
        return self.game.commands(self.table) + shared_commands(self.table, "gm")

    def read(self, move):
        verb, _, rest = move.partition(" ")
        if verb == "abandon":
            return Abandon()
        if verb == "scene":
            scene = shipped_adventure(self.game).scenes[int(rest) - 1]
            fields = scene.model_dump(mode="json", exclude={"notes", "handouts"})
            return Begin(step=PlayScene(game=self.game.id, scene=fields, prepared="the list"))
        if verb == "begin":
            for command in self.commands():
                if short(command.id) == rest:
                    return Begin(step=command.step, name=command.label)
            offered = edit_steps(self.game, self.table, self.played.prompt)
            return Begin(step={id_of(step): step for step in offered}[rest])
        given = (self._field(*part.partition(" ")[::2]) for part in move.split("; "))
        return Answer(**{name: value for field in given for name, value in field.items()})

    def _field(self, verb, rest):
        prompt, items = self.played.prompt, rest.split(" | ")
        match verb:
            case "pick":
                options = getattr(prompt, "options", None) or getattr(prompt, "group", ())
                ids = {short(option.id): option.id for option in options}
                return {"picks": [ids[item] for item in items]}
            case "roll":
                return {"faces": rest.split()}
            case "numbers":
                return {"numbers": dict(item.rsplit("=", 1) for item in items)}
            case "side":
                ids = {short(one.id): one.id for one in prompt.side_actions}
                return {"side_action": ids.get(rest, rest)}
            case "enter":
                return {}
        return {verb: rest}

    def preview(self, move):
        """What was shown just before the answer was sent."""
        prompt = self.played.prompt
        if not (isinstance(move, Answer) and getattr(prompt, "preview", None)):
            return None
        match prompt:
            case Choose():
                return prompt.preview(tuple(o.id for o in prompt.options if o.id in move.picks))
            case Number() if prompt.least <= move.number <= prompt.most:
                return prompt.preview(move.number)
            case Numbers():
                numbers = {a.id: move.numbers.get(a.id, a.value) for a in prompt.amounts}
                fit = all(a.least <= numbers[a.id] <= a.most for a in prompt.amounts)
                return prompt.preview(numbers) if fit else None
            case Text():
                return prompt.preview(move.text or prompt.default)
        return None

    # What is shown

    def _question(self):
        """Its first line and its list are given every time."""
        prompt, step = self.played.prompt, self.played.state.step
        first, *rest = self._both_ways("", prompt)
        sums = [line for line in rest if line.startswith(("working", "room: working"))]
        yield f"? {type(prompt).__name__} {inline(worded(prompt.title, 'gm'))}"
        asked = first.partition(inline(worded(prompt.title, "gm")))[2].strip()
        yield from self._new([f"  {step.kind} topic={step.topic} {asked}".rstrip()])
        listed = (*getattr(prompt, "options", ()), *prompt.side_actions)
        ids = (f"{'✗' if getattr(o, 'refusal', '') else ''}{short(o.id)}" for o in listed)
        yield from self._new([f"  offers {' | '.join(ids)}"] if listed else [])
        yield from (f"  {line}" for line in sums if self._is_fresh(line, None))
        yield from self._new(f"  {line}" for line in rest if line not in sums)

    def _both_ways(self, what, thing):
        if thing is None:
            return []
        for_gm = list(lines(what, as_seen(thing, "gm")))
        for_room = lines(what, as_seen(thing, "table"))
        return for_gm + [f"room: {line.strip()}" for line in for_room if line not in for_gm]

    def _standing(self):
        """All that the game shows besides its question."""
        game, played = self.game, self.played
        views = (view_for(game, self.table, played.prompt, who) for who in AUDIENCES)
        yield from self._for_both("view", *([view] for view in views))
        for waiting in reducer.waiting(game, played.state):
            yield f"waiting {inline(waiting).partition(' ')[2][:-1]}"
        if self._is_fresh("table", self.table):
            yield from self._of_the_table(game, self.table)

    def _of_the_table(self, game, table):
        yield from self._for_both("sheet", *(sheets_for(game, table, who) for who in AUDIENCES))
        for step in edit_steps(game, table, self.played.prompt):
            if not getattr(getattr(step, "edit", step), "by", 0) and self._is_fresh(id_of(step), 0):
                yield f"edit {re.sub(LABEL, '', inline(step))}"
        for command in self.commands():
            if self._is_fresh(command.id, command):
                yield from lines("command", command)
        if gauge := game.gauge(table):
            yield f"gauge {inline(gauge)}"
        if self._is_fresh("rules", (table.pack, table.house_rules)):
            for listing in game.reference(table):
                yield from lines("reference", listing)
            yield from lines("blank", game.blank_sheet(table))
        if staging := staging_of(game):
            for foe in staging.on_table(table):
                yield f"on paper: {inline(foe.name)} {inline(foe.summary(table.pack))}"

    def _for_both(self, what, for_gm, for_room):
        fresh = [one for one in for_gm if self._is_fresh((what, getattr(one, "id", "")), one)]
        whole = [line for one in fresh for line in lines(what, one)]
        yield from whole
        for one in for_room:
            if one not in for_gm and self._is_fresh(("room", what, getattr(one, "id", "")), one):
                gms = {line for own in for_gm if _same(own, one) for line in lines(what, own)}
                yield from (f"room: {line}" for line in lines(what, one) if line not in gms)

    def _is_fresh(self, key, thing):
        """Most things are as they were a move ago, and need not be put into words again."""
        fresh = key not in self._last or self._last[key] != thing
        self._last[key] = thing
        return fresh

    def _names(self, played):
        table = played.state.table
        return {one.id: one.name for one in (*table.characters, *table.foes)}

    def _new(self, lines):
        """Those that have not been given before, of anyone, with any numbers above 2."""
        names = sorted(self._names(self.played).values(), key=len, reverse=True)
        varying = re.compile("|".join([*map(re.escape, names), *VARYING]))
        fresh = []
        for line in lines:
            if (shape := varying.sub("", line)) not in self._shown:
                self._shown.add(shape)
                fresh.append(line)
        return fresh

    def _named(self, lines, before=None):
        names = self._names(before or self.played) | self._names(self.played)

        def name(id):
            return f"@{names[id[0]].replace(' ', '_')}" if id[0] in names else id[0]

        return [re.sub(r"\bid\d+\b", name, line) for line in lines]
