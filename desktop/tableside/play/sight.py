"""What each role may see."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from tableside.campaign.file.journal import Logged
from tableside.campaign.packs.builtin import help_topics, style_of
from tableside.campaign.story.chapters import Chapter
from tableside.campaign.story.honours import Award, latest_awards
from tableside.campaign.story.luck import Throws
from tableside.campaign.story.reading import Reading
from tableside.campaign.story.recap import LookBack, look_back
from tableside.play.coming import coming
from tableside.play.controller import Controller
from tableside.play.drafts.draft import AnyDraft
from tableside.play.drafts.tell import TellDraft
from tableside.play.faces import with_emblems
from tableside.play.roles import Role
from tableside.play.snapshot import Coming, Rulebook, Snapshot
from tableside.rules.common.display.shown import sheets_for, view_for
from tableside.rules.common.prepared.steps import staging_of
from tableside.rules.common.props.handouts import readable
from tableside.rules.engine.event import SECRET_NAME, Event
from tableside.rules.engine.pack import Style
from tableside.rules.engine.prompt import Prompt, Tell, Working
from tableside.rules.engine.props import Handout
from tableside.rules.engine.reducer import Waiting, came_back, waiting
from tableside.rules.engine.secrecy import as_seen, worded
from tableside.rules.engine.table import Character
from tableside.rules.engine.view import Section, Sheet, View

COVER = Tell(title="A question for the GM alone", note="Everyone else, look away.")
INTERVAL = Tell(title="One moment", note="The GM has the keyboard.")
"""It says no more than that, since a hidden foe's turn is itself a secret."""
LATEST = ("heading", "story", "narration", "edit", "note")
READINGS_KEPT = 3
"""Phones may each be showing another number of sessions."""


class _Scene(NamedTuple):
    """What changes only with a move."""

    view: View
    style: Style
    look_back: LookBack | None
    honours: tuple[Award, ...]
    events: tuple[Event, ...]
    latest: tuple[Logged, ...]
    story: tuple[Logged, ...]
    waiting: tuple[Waiting, ...] = ()
    coming: Coming = Coming()
    undo_name: str | None = None
    redo_name: str | None = None


class Sight:
    def __init__(self, controller: Controller, role: Role) -> None:
        self._controller, self._campaign, self.role = controller, controller.campaign, role
        self._uncovered = 0
        self._readings: dict[int, Reading] = {}
        self._worked_out: tuple[object, _Scene] | None = None
        self._worded: tuple[AnyDraft, Prompt, AnyDraft] | None = None
        self._sheets: tuple[int, tuple[Sheet, ...]] = 0, ()

    @property
    def covered(self) -> bool:
        """On the shared screen, one uncovering lasts until the next open question, or until a
        phone brings up another."""
        prompt = self._campaign.prompt
        if self.role.audience == "gm":
            return False
        if prompt.masks_numbers and not self.role.runs_the_game:
            return True
        return prompt.secret and self._uncovered <= self._controller.covered_up_to

    def uncover(self) -> None:
        if self.role.runs_the_game:
            self._uncovered = self._controller.question

    def look_at(self, draft: AnyDraft) -> tuple[AnyDraft, Working | None]:
        """A question and its sums, as this role may see them."""
        audience, asked = self.role.audience, draft.prompt
        working = as_seen(draft.working, audience)
        if working and not self._campaign.table.show_odds:
            working = replace(working, odds=None)
        if not (self._worded and self._worded[0] is draft and self._worded[1] is asked):
            prompt = as_seen(asked, audience)
            self._worded = draft, asked, draft if prompt is asked else draft.worded_as(prompt)
        draft = self._worded[2]
        return draft if self.role.runs_the_game else draft.to_look_at(), working

    def snapshot(self, refusal: str, *, may_answer: bool) -> Snapshot:
        play, campaign, role, covered = self._controller, self._campaign, self.role, self.covered
        draft: AnyDraft = play.draft
        if covered:
            draft = TellDraft(COVER if role.runs_the_game else INTERVAL)
        shown, working = self.look_at(draft)
        scene = self._scene(draft.prompt)
        runs, view = role.runs_the_game, scene.view
        if any(card.countdown for card in view.cards):
            view = replace(view, cards=tuple(map(play.timers.as_of_now, view.cards)))
        return Snapshot(
            question=play.question,
            view=view,
            style=scene.style,
            honours=scene.honours,
            draft=shown,
            covered=covered,
            may_answer=may_answer,
            working=working,
            refusal=worded(refusal or play.open_refusal, role.audience),
            notice=play.notice if runs else "",
            events=scene.events,
            latest=scene.latest,
            story=scene.story,
            look_back=scene.look_back,
            lines=campaign.table.lines,
            veils=campaign.table.veils,
            device=replace(play.device, settling=()) if covered else play.device,
            reading=play.reading if runs or not play.secret_roll else None,
            offer=None if covered else play.intake.offer,
            offer_seconds=play.intake.offer_seconds,
            phones=play.phones,
            waiting=scene.waiting,
            coming=scene.coming,
            came_back=runs and came_back(campaign.state),
            can_correct=runs and play.can_correct,
            can_keep_misread=runs and play.misread is not None,
            undo_name=scene.undo_name,
            redo_name=scene.redo_name,
        )

    def _scene(self, prompt: Prompt) -> _Scene:
        now = self._controller.question, self.covered
        if not self._worked_out or self._worked_out[0] != now:
            self._worked_out = now, self._work_out(prompt)
        return self._worked_out[1]

    def _work_out(self, prompt: Prompt) -> _Scene:
        campaign, audience = self._campaign, self.role.audience
        journal, table = campaign.journal, campaign.table
        style = style_of(campaign.game, table.pack)
        session = table.session - (prompt.look_back == "last session")
        honours: tuple[Award, ...] = ()
        if prompt.moment and prompt.moment.kind in ("victory", "ending"):
            won = prompt.moment.kind == "victory"
            honours = latest_awards(journal, table, "fight" if won else "session")
        scene = _Scene(
            view=with_emblems(view_for(campaign.game, table, prompt, audience), style),
            style=style,
            look_back=look_back(journal, session, audience) if prompt.look_back else None,
            honours=honours,
            events=tuple(
                e.seen_by(audience) for e in self._controller.events if e.is_for(audience)
            ),
            latest=tuple(campaign.recent(3, audience, LATEST)),
            story=tuple(campaign.recent(8, audience, ("story", "narration"))),
        )
        if not self.role.runs_the_game:
            return scene
        return scene._replace(
            waiting=self._waiting(),
            coming=self._coming(),
            undo_name=campaign.undo_name,
            redo_name=campaign.redo_name,
        )

    def picture(self, id: str) -> bytes | None:
        """An id is the picture's hash, so only those who were shown it can ask for it."""
        return self._campaign.journal.picture(id)

    def _coming(self) -> Coming:
        scenes, staging = self._controller.scenes, staging_of(self._campaign.game)
        if not (scenes and staging):
            return Coming()
        return coming(scenes, staging, self._campaign.table, gm=self.role.audience == "gm")

    def _waiting(self) -> tuple[Waiting, ...]:
        campaign, sees_all = self._campaign, self.role.audience == "gm"
        return tuple(
            one if sees_all or not one.secret else replace(one, name=SECRET_NAME)
            for one in waiting(campaign.game, campaign.state)
        )

    def rulebook(self) -> Rulebook:
        game, table = self._campaign.game, self._campaign.table
        topic = "" if self.covered else self._campaign.state.step.topic
        return Rulebook(
            game.title, game.reference(table), help_topics(game), topic, table.pack.credit
        )

    def sheets(self) -> tuple[Sheet, ...]:
        campaign, question = self._campaign, self._controller.question
        if self._sheets[0] != question:
            sheets = sheets_for(campaign.game, campaign.table, self.role.audience)
            self._sheets = question, tuple(map(self._without_foes_edits, sheets))
        return self._sheets[1]

    def _without_foes_edits(self, sheet: Sheet) -> Sheet:
        """A step may quote what its line masks, so it goes only to those who can begin it."""
        if self.role.runs_the_game or sheet.kind != "foe":
            return sheet
        sections = (
            Section(one.title, tuple(replace(entry, edits=None) for entry in one.entries))
            for one in sheet.sections
        )
        return replace(sheet, sections=tuple(sections))

    def handouts(self) -> tuple[Handout, ...]:
        """Those that have been shown, the latest first, and then the notes that are no secret."""
        return readable(self._campaign.table)

    @property
    def has_secrets(self) -> bool:
        """Whether the GM would see more numbers than the room. Hidden foes must not count."""
        table, prompt = self._campaign.table, self._campaign.prompt
        return prompt.secret or any(table.keeps_numbers(foe.id) for foe in table.revealed_foes)

    def reading(self, last_moves: int | None = None) -> Reading:
        """Of the whole past, or of so many moves. None of it has been read yet."""
        journal = self._campaign.journal
        earlier = islice(journal.latest_first(), last_moves, None) if last_moves else ()
        return Reading(journal, self.role.audience, next((one.id for one in earlier), 0))

    def dice(self, reading: Reading) -> list[tuple[Character, Throws]]:
        return reading.dice.by_seat(self._campaign.table)

    def latest_story(self, sessions: int) -> tuple[list[Chapter], bool]:
        """Of the last so many sessions, and whether there were any before them."""
        journal, before = self._campaign.journal, max(0, self._campaign.table.session - sessions)
        self._readings = {n: one for n, one in self._readings.items() if one.follow()}
        if before not in self._readings:
            start = journal.end_of_session(before) if before else 0
            self._readings[before] = Reading(journal, self.role.audience, start)
        reading = self._readings[before] = self._readings.pop(before)
        self._readings = dict([*self._readings.items()][-READINGS_KEPT:])
        reading.read_on()
        return reading.story(), reading.start > 0
