"""A campaign in play: the open question, the answer in the making, and the dice that arrive.

It does as it is told. Who may tell it what is for `Client` to say.
"""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from tableside.campaign.file.campaign import Campaign, roll_fairly
from tableside.campaign.preparation.scene_list import SceneList
from tableside.dice.device import Throw
from tableside.dice.intake import Intake, Take
from tableside.play.drafts.draft import AnyDraft
from tableside.play.drafts.kept import KeptDrafts, purpose_of
from tableside.play.drafts.roll import RollDraft
from tableside.play.drafts.text import TextDraft
from tableside.play.gms_part import is_gms
from tableside.play.phone_edits import Edit, Owner, edits_on_top, stand_after
from tableside.play.snapshot import DeviceState
from tableside.play.timers import Timers
from tableside.play.unsent import Unsent
from tableside.rules.common.commands import Narrate
from tableside.rules.common.prepared.steps import Prepare, staging_of
from tableside.rules.engine import reducer
from tableside.rules.engine.event import Event
from tableside.rules.engine.prompt import ROLLER, Answer, Numbers, Prompt, Roll
from tableside.rules.engine.reducer import Action, Begin, Move, Played
from tableside.rules.engine.refusal import Refusal

BETWEEN_LETTERS = 1.5
"""Seconds without a key, after which whoever was writing has looked up."""
REMEMBERED = 500
"""How many of the latest moves and actions are known to be a seat's."""
ONLY_UNDO = "The last change was to the prepared scenes. Only Undo takes that back."
RESTS_ON_IT = "A phone's change rests on the last answer. Undo takes that change back first."

Went = TypeVar("Went")
Kept = TypeVar("Kept")


def _remember(known: dict[int, Kept], id: int, what: Kept) -> None:
    known[id] = what
    if len(known) > REMEMBERED:
        del known[next(iter(known))]


def _is_dice(move: Move | None) -> bool:
    return isinstance(move, Answer) and (bool(move.faces) or move.total is not None)


def rolled_by_app(roll: Roll) -> Answer:
    return Answer(faces=tuple(roll_fairly(roll.sides) for _ in range(roll.wanted)), source="app")


def _is_side_action(move: Move | None) -> bool:
    return isinstance(move, Answer) and move.side_action not in ("", ROLLER)


def _same_fields(one: Prompt, other: Prompt) -> bool:
    if not (isinstance(one, Numbers) and isinstance(other, Numbers)):
        return False
    return [(a.id, a.value) for a in one.amounts] == [(a.id, a.value) for a in other.amounts]


def _which_roll(roll: Roll, action: Action) -> object:
    """It stays the same whatever is done to the roll's terms."""
    return action.id, action.steps[0].kind, roll.who, roll.gathered


class Controller:
    """Whatever changes the campaign may raise `Refusal` or `CannotSave`, and then has not."""

    draft: AnyDraft

    def __init__(self, campaign: Campaign, clock: Callable[[], float] = time.monotonic) -> None:
        self.campaign, self.intake = campaign, Intake(clock)
        self.device = DeviceState()
        self.question = 0
        """Changes with every move, so that an answer sent twice or late counts once."""
        self.covered_up_to = 0
        """What was uncovered at this question or before it is covered again."""
        self.notice = ""
        """A line for whoever runs the game."""
        self.open_refusal = ""
        """Why an answer that everyone could see was not taken."""
        self.events: tuple[Event, ...] = ()
        """What the last move gave."""
        self.reading: Throw | None = None
        """The throw that was the last move."""
        self.misread: Throw | None = None
        """A camera's throw that the table has corrected."""
        self.secret_roll = False
        self.paused = False
        self.answered_by_phone = 0
        """The question that came up because one did."""
        self.phones: tuple[str, ...] | None = None
        """What the connected ones are called; None while phones are off."""
        self.begun_by: dict[int, str] = {}
        """The character whose phone began each action."""
        senders = campaign.journal.senders(REMEMBERED)
        self._owners = {id: Owner.read(sender) for id, sender in senders.items()}
        self._set_aside: dict[object, RollDraft] = {}
        """The dice that had been typed when a side action was taken, until the next roll."""
        self._doubted: Throw | None = None
        self._writing_until = float("-inf")
        staging = staging_of(campaign.game)
        self.scenes = SceneList(campaign, staging.scene_type) if staging else None
        self.unsent = Unsent(campaign.id)
        self._drafts = KeptDrafts(self.unsent)
        self.timers = Timers(campaign.table, self.unsent, clock)
        self._asked()

    def _asked(self, move: Move | None = None, *, fresh: bool = False) -> None:
        prompt = self.campaign.prompt
        self.question += 1
        if not prompt.secret:
            self.covered_up_to = self.question
        self._purpose = purpose_of(prompt, action := self.campaign.state.actions[-1])
        stays = _is_side_action(move) and _same_fields(prompt, self.draft.prompt)
        carried = self.draft if stays else None
        if isinstance(prompt, Roll):
            carried, self._set_aside = self._set_aside.get(_which_roll(prompt, action)), {}
        if carried and carried.narration:
            carried.write("")  # it went with the answer
        draft = self.draft = self._drafts.draft(self._purpose, prompt, action, carried, fresh=fresh)
        self.notice = self.open_refusal = ""
        self.can_correct = _is_dice(self._to_take_back(move))
        self.intake.ask(prompt, interrupted=move is not None and not _is_dice(move))
        query = self.intake.query = draft.query if isinstance(draft, RollDraft) else None
        self.reading, self._doubted = None, query.throw if query else None

    def _to_take_back(self, just_made: Move | None) -> Move | None:
        if just_made and not self.last_owner.by_phone:
            return just_made
        return self.campaign.journal.move(edits_on_top(self.campaign, self._owners)[0])

    def start_over(self) -> None:
        """Forget everything that is not in the file, but for unsent prose."""
        self._drafts.clear()
        self._set_aside = {}
        self._asked()

    def close(self) -> None:
        self.timers.close()
        self.unsent.close()
        self.campaign.close()

    # Moves

    def play(self, move: Move, sender: str | None = None) -> None:
        """A `sender` has a draft of its own, so what is being written at the keyboard goes along
        with its answer, or is kept. It is a seat's character, or empty for the GM."""
        doubted, asked, draft = self._doubted, self.campaign.prompt, self.draft
        told = self._told_before(move) if isinstance(move, Begin) and draft.narration else []
        owner, action = self._owner_of(move, sender), self.campaign.state.actions[-1]
        if isinstance(move, Answer) and draft.narration and (sender is not None or not move.text):
            move = move.but(text=f"{draft.narration}\n\n{move.text}".strip())
        self.events = self._commit([*told, (move, owner)])[-1].events
        if told:
            draft.write("")
        if isinstance(draft, RollDraft) and _is_side_action(move):
            self._set_aside = {_which_roll(draft.prompt, action): draft}
        unsent = sender is not None and isinstance(draft, TextDraft) and draft.holds_prose
        if isinstance(move, Answer) and not (unsent and draft.own):
            self._drafts.forget(self._purpose)
        self.misread = self.misread if isinstance(move, Answer) and not _is_dice(move) else None
        self._asked(move)
        if trouble := self.campaign.backups.trouble():
            self.notice = f"{trouble} The campaign itself is saved."
        if isinstance(asked, Roll) and isinstance(move, Answer) and _is_dice(move):
            self._rolled(asked, move, doubted)

    def _commit(self, moves: Sequence[tuple[Move, Owner]], after: int = 0) -> list[Played]:
        """All or none. With `after`, they are played again, in place of all since that move."""
        begun = self.campaign.state.actions_begun
        made = self.campaign.play_all([(move, owner.stored()) for move, owner in moves], after)
        self.timers.follow(self.campaign.table, new_move=not after)
        # The ids of actions that were undone are given again.
        begun = next(iter(made.values())).action - 1 if after else begun
        self.begun_by = {id: who for id, who in self.begun_by.items() if id <= begun}
        for (move, owner), (id, played) in zip(moves, made.items(), strict=True):
            if owner.character and isinstance(move, Begin):
                _remember(self.begun_by, played.action, owner.character)
            _remember(self._owners, id, owner)
        return list(made.values())

    def _owner_of(self, move: Move, sender: str | None) -> Owner:
        """An answer at the keyboard is a seat's only if that seat could have given it."""
        if sender is not None:
            words = self.draft.narration if isinstance(move, Answer) else ""
            return Owner(sender, by_phone=True, words=words)
        state, asked = self.campaign.state, self.campaign.prompt
        if not (isinstance(move, Answer) and asked.who) or asked.secret or asked.masks_numbers:
            return Owner()
        return Owner() if is_gms(move, state, asked, asked.who) else Owner(asked.who)

    def _told_before(self, move: Begin) -> list[tuple[Move, Owner]]:
        """Words on a card that is about to give way go into the story, or they would be lost."""
        action = self.campaign.state.actions[-1]
        left = {one.id: one.steps for one in self.peek(move).state.actions}
        if action.steps[0] in left.get(action.id, ()):
            return []
        told = Begin(step=Narrate(about=action.id)), Answer(text=self.draft.narration)
        return [(one, Owner()) for one in told]

    def overtaken_by_phone(self, *, writing: bool) -> None:
        """Someone at the keyboard may still be answering the question that was there before."""
        self.intake.answered("device")
        self.answered_by_phone = self.question
        if writing:
            self.words_cut_short()

    def words_cut_short(self) -> None:
        """The rest of the sentence must not be taken for commands, however long it goes on."""
        self._writing_until = self.intake.clock() + BETWEEN_LETTERS

    @property
    def still_writing(self) -> bool:
        return self.intake.clock() < self._writing_until

    def peek(self, first: Move, *then: Move) -> Played:
        """What would come of them. Nothing changes."""
        played = reducer.play(self.campaign.game, self.campaign.state, first, roll_fairly)
        for move in then:
            played = reducer.play(self.campaign.game, played.state, move, roll_fairly)
        return played

    def play_aside(self, moves: Sequence[Move], owner: Owner) -> None:
        """They put a question and answer it, as one move. No screen sees that question, so the
        open one keeps its draft, its cover and any dice that are on their way."""
        made = self._commit([(one, owner._replace(moves=n)) for n, one in enumerate(moves, 1)])
        self.events = tuple(event for played in made for event in played.events)
        self._asked(moves[0])

    @property
    def last_owner(self) -> Owner:
        """Who sent the last move from a seat, or whose question it answered."""
        return self._owners.get(self.campaign.head, Owner())

    def _rolled(self, roll: Roll, answer: Answer, doubted: Throw | None) -> None:
        self.secret_roll = roll.secret
        self.intake.answered("typist" if answer.source == "typed" else "choice", roll)
        if doubted and answer.source == doubted.source:
            self.reading = doubted
        elif doubted and doubted.frame and answer.faces != tuple(d.value for d in doubted.dice):
            self.misread = doubted

    def back(self, sender: str | None = None) -> None:
        """Take back one answer, and leave it standing to be changed. A `sender` is a phone, which
        remembers its own answers. What other phones have changed since stays."""
        journal, reading, left = self.campaign.journal, self.reading, self.draft
        last, edits = edits_on_top(self.campaign, self._owners, sender)
        if not (move := journal.move(last)):
            return
        owner, to = self._owners.get(last, Owner()), last
        whole = sender is not None and owner.by_phone
        for _ in range(owner.moves if whole else 1):
            to = journal.row(to).parent
        if why := self._why_not_back(move, to, edits):
            if sender is not None:
                raise Refusal(why)
            self.notice = why
            return
        unseen = (
            isinstance(move, Begin) and journal.row(last).action not in self.campaign.open_actions
        )
        self._step(partial(self._go_back, to, edits))
        if whole:
            if owner.words:
                self.draft.write(owner.words)
            return
        if isinstance(move, Answer):
            self._asked(fresh=not (_is_side_action(move) and isinstance(self.draft, RollDraft)))
            self.draft.restore(move)
            if self.draft.prompt.invites and not self.draft.text:
                self.draft.write(move.text)
            self._doubted = reading
        if unseen:
            self.notice = f"Undid: {journal.row(last).name}"
        elif left.holds_prose and left.own:
            self.notice = "What you wrote is kept, should you come back to it."

    def _why_not_back(self, move: Move, to: int, edits: Sequence[Edit]) -> str:
        if isinstance(move, Begin) and isinstance(move.step, Prepare):
            return ONLY_UNDO  # nothing on the table would show that it had gone
        return RESTS_ON_IT if edits and not stand_after(self.campaign, to, edits) else ""

    def _go_back(self, to: int, edits: Sequence[Edit]) -> int:
        if edits:
            self._commit([(edit.move, edit.owner) for edit in edits], after=to)
        else:
            self.campaign.back(to)
        return to

    def undo(self) -> None:
        self._set_aside = {}
        name = self._step(self.campaign.undo)
        self.notice = f"Undid: {name}" if name is not None else "There is nothing to undo."

    def redo(self) -> None:
        name = self._step(self.campaign.redo)
        self.notice = f"Redid: {name}" if name is not None else "There is nothing to redo."

    def _step(self, go: Callable[[], Went | None]) -> Went | None:
        left, purpose = self.draft, self._purpose
        if (went := go()) is not None:
            self.events, self.misread = (), None
            self.intake.taken_back()
            self.timers.follow(self.campaign.table, new_move=False)
            self._asked()
            spent = isinstance(left, TextDraft) and left.is_spent(self.campaign.last_move)
            if isinstance(left, RollDraft) and left is not self.draft:
                left.begin()
                spent = not left.narration
            if spent and left is not self.draft:
                self._drafts.forget(purpose)  # or it would lie in wait for another time
        return went

    # Dice

    def let_app_roll(self) -> None:
        if isinstance(roll := self.campaign.prompt, Roll):
            self.play(rolled_by_app(roll))

    def thrown(self, throw: Throw, request: int, *, covered: bool) -> None:
        claimed = covered or self.draft.is_typing
        if self._take(self.intake.arrive(throw, request, claimed=claimed)):
            self.intake.answered("device")

    def use_offer(self, words: str = "", sender: str | None = None) -> None:
        """A sender's words are told even if the dice have lapsed, or have yet to be confirmed."""
        if not (take := self.intake.use_offer()) and words:
            query = self.intake.query
            self.play(Answer(text=words), sender)
            self.intake.query = query
        self._take(take, words, sender)

    def _take(self, take: Take | None, words: str = "", sender: str | None = None) -> bool:
        if take:
            self._doubted = take.throw
            self.play(take.answer.but(text=words), sender)
            self._take(self.intake.follow_on())
            self.notice = self.notice or self.intake.unused
            return True
        query = self.intake.query
        if query and isinstance(self.draft, RollDraft) and query is not self.draft.query:
            self.draft.put(query)
            self.open_refusal, self._doubted = "", query.throw
        return False
