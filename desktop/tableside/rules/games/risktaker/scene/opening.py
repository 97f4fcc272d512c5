"""Gathering the players, naming The Scene, and who starts."""

from collections.abc import Iterator

from tableside.rules.common.picking import who_options
from tableside.rules.common.session.gathering import Gathering
from tableside.rules.common.session.phases import Previously
from tableside.rules.engine.event import Event, Moment
from tableside.rules.engine.look import Look
from tableside.rules.engine.prompt import (
    Answer,
    Choose,
    Option,
    Prompt,
    SideAction,
    Spotlight,
    Text,
    Working,
)
from tableside.rules.engine.step import Outcome
from tableside.rules.engine.words import listed
from tableside.rules.games.risktaker.characters.creation import NameHero
from tableside.rules.games.risktaker.characters.relationships import neighbour_rolls
from tableside.rules.games.risktaker.table import (
    MOST_TROUBLES,
    THREAT_PER_PLAYER,
    Hero,
    RiskTakerStep,
    RiskTakerTable,
    Trouble,
)
from tableside.rules.games.risktaker.troubles import tokens
from tableside.rules.games.risktaker.troubles.edits import RenameTrouble


class OpenSession(RiskTakerStep, kind="risktaker.OpenSession"):
    topic = "two-parters"

    def ask(self, table: RiskTakerTable) -> Prompt | Outcome[RiskTakerTable]:
        if not table.threat:
            return self.answer(table, Answer(picks=("new",)))
        return Choose(
            title="Is this a two-parter?",
            note=f"“{table.scene}” was left unfinished.",
            options=(
                Option("new", "Start a new Scene"),
                Option("take-up", "Take it up where it stopped", f"{table.threat} Threat left"),
            ),
            chosen=("new",),
        )

    def answer(self, table: RiskTakerTable, answer: Answer) -> Outcome[RiskTakerTable]:
        table = table.with_each_character(Hero.rested)
        table = table.but(session=table.session + 1, phase="setup", round=0)
        table = table.but(waiting=(), won=False, last_blow=None, part=table.part + 1)
        return Outcome(_cleared(table) if answer.pick == "new" else table, then=[Previously()])


class Gather(Gathering[RiskTakerTable], kind="risktaker.Gather"):
    welcome = Spotlight(
        "Welcome to RiskTaker",
        "You are heroes in one big action scene, and you cannot fail. The more you do at once, "
        "the more goes wrong. There is no GM: bring two six-sided dice and tell it together.",
    )
    fewest_players = 2

    ways = {
        Option("quick", "Quick character", "a name and one roll"): NameHero(),
        Option("full", "Full character", "Skill, Power, relationships"): NameHero(full=True),
    }
    opening = OpenSession()

    def likeliest(self, table: RiskTakerTable) -> str:
        return "full" if table.full_creation else "quick"

    def finishing_touches(self, table: RiskTakerTable) -> list[RiskTakerStep]:
        return neighbour_rolls(table) if table.full_creation else []


def _cleared(table: RiskTakerTable) -> RiskTakerTable:
    hurt = table.house_rules.damage_carries_over
    table = table.with_each_character(lambda h: h.but(budget=0, damage=h.damage if hurt else 0))
    table = table.but(threat=0, troubles=(), traits=())
    return table.but(part=1, scene="The Scene", premise="", backdrop=Look())


class SetScene(RiskTakerStep, kind="risktaker.SetScene"):
    topic = "scene"

    def ask(self, table: RiskTakerTable) -> Prompt | Outcome[RiskTakerTable]:
        if table.phase != "setup":  # a prepared Scene was begun over this question
            return Outcome(table)
        ideas = table.pack.scenes
        first = (table.session - 1) % len(ideas)
        titles = tuple(idea.title for idea in (*ideas[first:], *ideas[:first]))
        return Text(
            title="What is The Scene?",
            note="Name tonight's big action set piece. Stuck? Take an idea.",
            default=titles[0],
            ideas=titles,
            spotlight=Spotlight(
                f"Session {table.session}",
                "Start where the plan has already failed. Who or what is against you? Who needs "
                "saving? What gets worse by the minute?",
            ),
            confirm="Set The Scene",
        )

    def answer(self, table: RiskTakerTable, answer: Answer) -> Outcome[RiskTakerTable]:
        table = set_scene(table, answer.text)
        return Outcome(table, then=[ChooseStarter()], name="Setting The Scene")


def set_scene(table: RiskTakerTable, title: str) -> RiskTakerTable:
    """One of the pack's ideas brings its premise, its backdrop and its troubles."""
    if table.premise:  # an idea was taken, and then given up
        table = table.but(premise="", troubles=(), backdrop=Look())
    if not (idea := table.pack.idea_called(title)):
        return table.but(scene=title)
    table, troubles = table.with_new_ids(
        Trouble(id="", name=t.name, note=t.note, to_save=t.to_save, look=Look(emblem=t.emblem))
        for t in idea.troubles
    )
    backdrop = table.backdrop if table.backdrop != Look() else Look(emblem=idea.backdrop)
    troubles = (*table.troubles, *troubles)[:MOST_TROUBLES]
    return table.but(scene=idea.title, premise=idea.text, backdrop=backdrop, troubles=troubles)


class ChooseStarter(RiskTakerStep, kind="risktaker.ChooseStarter"):
    """A Scene's troubles are taken by going on, so that they cost no key."""

    topic = "scene"

    def ask(self, table: RiskTakerTable) -> Prompt | Outcome[RiskTakerTable]:
        if table.phase != "setup":
            return Outcome(table)
        ids = tuple(trouble.id for trouble in table.troubles if table.part == 1)
        changes = (
            SideAction("rename", "W", "Rename a trouble", targets=ids),
            SideAction("skip", "K", "Skip the troubles"),
        )
        stakes = f"The Threat is {with_tokens(table).threat}. Bring it to 0 to win."
        return Choose(
            title="Who starts?",
            note="No volunteers? Whoever saw an action film most recently. Turns go clockwise.",
            options=who_options(table, table.present, lambda hero: hero.player),
            chosen=tuple(hero.id for hero in table.present[:1]),
            side_actions=changes if ids else (),
            working=Working(lines=(stakes,)) if table.scene_is_laid_out else None,
            spotlight=None if table.scene_is_laid_out else Spotlight(table.scene, stakes),
        )

    def answer(self, table: RiskTakerTable, answer: Answer) -> Outcome[RiskTakerTable]:
        if answer.side_action == "skip":
            said = Event(text="The troubles were skipped, so the Threat lies loose.", kind="edit")
            return Outcome(table.but(troubles=()), [said], [self])
        if answer.side_action:
            return Outcome(table, then=[RenameTrouble(clicked=answer.target), self])
        table = begin_scene(table, answer.pick)
        above = f"Session {table.session}"
        title = f"{table.scene}, part {table.part}" if table.part > 1 else table.scene
        opening = Moment(kind="opening", headline=title, above=above, text=table.premise)
        stakes = Event(
            text=f"{table.premise} The Threat stood at {table.threat}.".strip(),
            prose=" ".join(_stakes(table)),
            moment=opening,
        )
        return Outcome(table, [Event(text=f"{above}: {title}", kind="heading"), stakes])


def _stakes(table: RiskTakerTable) -> Iterator[str]:
    if table.premise and table.part == 1:
        yield table.premise
    if foes := listed(trouble.called for trouble in table.unbeaten if not trouble.to_save):
        yield f"The heroes were up against {foes}."
    if to_save := listed(trouble.called for trouble in table.unbeaten if trouble.to_save):
        yield f"They had to save {to_save}." if foes else f"The heroes had to save {to_save}."


def with_tokens(table: RiskTakerTable) -> RiskTakerTable:
    """With the Threat that the Scene starts with."""
    if table.part > 1:
        return table
    return tokens.dealt(table, THREAT_PER_PLAYER * len(table.present))


def begin_scene(table: RiskTakerTable, starter: str) -> RiskTakerTable:
    table = table.with_each_character(lambda hero: hero.but(played=not hero.away))
    table = with_tokens(table).but(starter=starter)
    return table.but(phase="scene", round=1, waiting=table.clockwise)
