"""The pack editor. Each finished change is a move, so it is in play at once and can be undone."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QRadioButton, QScrollArea, QVBoxLayout, QWidget

from tableside.campaign.file.campaign import Campaign
from tableside.campaign.packs.draft import PackDraft
from tableside.campaign.packs.faults import Fault
from tableside.campaign.packs.shape import Place
from tableside.play.client import Client
from tableside.rules.common.campaign_edits.change_pack import ChangePack, DropSessionPack, pack_of
from tableside.rules.engine.pack import Pack
from tableside.rules.engine.step import Step
from tableside.rules.engine.table import AnyTable
from tableside.ui.canvas.keys import key_of, shown_as
from tableside.ui.packs import swapping
from tableside.ui.packs.form import Cover, Form
from tableside.ui.packs.outline import Outline
from tableside.ui.screens.page import Page, PageContext

BRING_BACK = "Ctrl+Shift+Z"


class Change(NamedTuple):
    was: Pack
    for_now: bool
    name: str
    head: int
    """Where the campaign stood after it."""


class SetAside(NamedTuple):
    """A change that was held back, and then taken out of the draft."""

    parts: dict[str, Any]
    said: str
    place: Place


class PackPage(Page):
    def __init__(self, context: PageContext, campaign: Campaign, client: Client) -> None:
        super().__init__(context, "The pack")
        self._client, self._campaign = client, campaign
        self._for_now = self._campaign.table.lasting_pack is not None
        self._draft = PackDraft(self._pack)
        self._known = self._pack
        """The pack in play, as this page last saw it."""
        self._changes: list[Change] = []
        self._said = ""
        """What the draft holds that is not in play yet."""
        self._said_of: Place = ()
        self._aside: SetAside | None = None
        self._busy = self._warned = self._uncovered = False
        self._role = client.role
        self._outline, self._scroll = Outline(), QScrollArea()
        self._inputs: list[QWidget] = []
        self._lay_out()
        self._outline.currentItemChanged.connect(lambda *_: self._show_form())
        self.done.clicked.disconnect()
        self.done.clicked.connect(self._leave)
        self._rebuild(())

    @property
    def _pack(self) -> Pack:
        return pack_of(self._campaign.table, for_now=self._for_now)

    @property
    def _covered(self) -> list[Place]:
        seen = self._uncovered or self._role.audience == "gm"
        return [] if seen else [(part,) for part in self._pack.gm_only]

    def _uncover(self) -> None:
        self._uncovered = True
        self._rebuild(self._outline.place)
        self._outline.expand(self._outline.currentIndex())

    def _lay_out(self) -> None:
        game, campaign = self._campaign.game, self._campaign
        always = QRadioButton("For the campaign", self)
        tonight = QRadioButton("For this Scene only, until the next session", self)
        (tonight if self._for_now else always).setChecked(True)
        tonight.setEnabled(
            campaign.table.session > 0 and campaign.prompt.look_back != "this session"
        )
        tonight.toggled.connect(self._set_scope)
        self._drop = self.button("Drop this Scene's changes", self._drop_tonight)
        self._scope: list[QWidget] = [always, tonight, self._drop]
        self._entry_buttons = [
            self.button("Add", self._add),
            self.button("Remove", self._remove),
            self.button("Up", partial(self._move, -1)),
            self.button("Down", partial(self._move, 1)),
        ]
        self._undo = self.button("Undo", self._take_back)
        self._again = self.button("Bring it back", self._bring_back)
        self._foot: list[QWidget] = [
            self._undo,
            self._again,
            self.button(
                "Ready-made…", partial(swapping.choose_ready_made, self, game, self._swap_in)
            ),
            self.button("Import…", partial(swapping.import_pack, self, game, self._swap_in)),
            self.button("Export…", self._export),
        ]
        top, entry, left, middle = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(), QHBoxLayout()
        for row, widgets in (
            (top, self._scope),
            (entry, self._entry_buttons),
            (self.foot, self._foot),
        ):
            for widget in widgets:
                row.addWidget(widget)
        top.insertStretch(2)
        left.addWidget(self._outline)
        left.addLayout(entry)
        middle.addLayout(left, 1)
        middle.addSpacing(self.px(20))
        middle.addWidget(self._scroll, 2)
        self._scroll.setWidgetResizable(True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # Pressing a button ends an edit; its message must not move the button from under the click.
        policy = self.message.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.message.setSizePolicy(policy)
        self.body.addLayout(top)
        self.body.addLayout(middle, 1)

    def first_focus(self) -> QWidget:
        return self._outline

    def follow(self) -> None:
        if self._role != self._client.role:  # the TV has come or gone
            self._role, self._uncovered = self._client.role, False
            if self._pack.gm_only:
                self._outline.setFocus()  # which ends the edit under way
                self.say("")
                self._rebuild(self._outline.place)
        if self._pack != self._known:  # or the next change would bring back all of the draft
            self._changes.clear()
            self.say("The pack has just been changed elsewhere.", "quiet")
            self._reload()

    def _rebuild(self, place: Place) -> None:
        self._busy = True  # an input that goes away must not report a place that has gone
        if self.focusWidget() in self._inputs:
            self._outline.setFocus()
        self._outline.fill(self._draft, place, self._covered)
        self._show_form()
        self._busy = False

    def _show_form(self) -> None:
        place = self._outline.place
        form = (
            Cover(self, self._draft.label(place), self._uncover)
            if place in self._covered
            else Form(self, self._draft, place, self._edited)
        )
        if old := self._scroll.takeWidget():
            old.deleteLater()  # one of its buttons may be what called
        self._scroll.setWidget(form)
        self._inputs = form.inputs
        order = [self._outline, *form.inputs, *self._entry_buttons, *self._foot, self.done]
        for one, following in pairwise([*order, *self._scope]):
            self.setTabOrder(one, following)
        self._offer()

    def _offer(self) -> None:
        rows, at = self._entry()
        shape = self._draft.shape.at(rows)
        count = len(self._draft.at(rows)) if rows else 0
        picked = rows != self._outline.place and bool(rows)
        allowed = (
            bool(rows) and count < (shape.most or count + 1),
            picked and count > (shape.least or 0),
            picked and at > 0,
            picked and at < count - 1,
            bool(self._changes or self._said),
            self._for_now and self._campaign.table.lasting_pack is not None,
        )
        for button, on in zip((*self._entry_buttons, self._undo, self._drop), allowed, strict=True):
            if button.hasFocus() and not on:
                self._outline.setFocus()
            button.setEnabled(on)
        if self._again.hasFocus() and not self._aside:
            self._outline.setFocus()
        self._again.setVisible(bool(self._aside))

    def _entry(self) -> tuple[Place, int]:
        """The list that the buttons work on, if any, and the place in it."""
        place = self._outline.place
        if place and isinstance(place[-1], int):
            return place[:-1], place[-1]
        shape = self._draft.shape.at(place)
        is_list = shape.kind == "list" and shape.nests and place not in self._covered
        return (place, len(self._draft.at(place)) - 1) if is_list else ((), 0)

    def _add(self) -> None:
        rows, at = self._entry()
        self._rebuild(self._draft.add(rows, at))
        self._commit(f"Added to {self._draft.label(rows)}", rows)
        if self._inputs:
            self._inputs[0].setFocus(Qt.FocusReason.TabFocusReason)

    def _remove(self) -> None:
        place = self._outline.place
        said = f"Removed “{self._draft.label(place)}”"
        self._draft.remove(place)
        self._rebuild(place)
        self._commit(said, place)

    def _move(self, by: int) -> None:
        rows, at = self._entry()
        self._draft.swap((*rows, at), (*rows, at + by))
        self._rebuild((*rows, at + by))
        self._commit(f"Moved “{self._draft.label((*rows, at + by))}”", rows)

    def _edited(self, place: Place) -> None:
        if not self._busy:
            self._outline.relabel(self._draft)
            self._commit(self._draft.told(place), place)

    def _commit(self, said: str, place: Place) -> None:
        if place[0] in self._pack.gm_only:  # what is said goes in the players' log
            said = f"{self._draft.label(place[:1])} changed"
        if self._aside and place[0] in self._aside.parts:  # which it would write over
            self._aside = None
        checked, self._said_of = self._draft.checked(), place
        if isinstance(checked, Fault):
            self._said, self._warned = said, False
            self.say(f"Not in play yet: {checked}")
        elif checked != self._pack:
            self._said = "" if self._change_to(checked, said) else said
        elif self._said:
            self._said = ""
            self.say("")
        if not self._said:
            self._draft.settle()
        self._offer()

    def _change_to(self, pack: Pack, said: str) -> bool:
        return self._play(ChangePack.to(pack, self._campaign.table, said, for_now=self._for_now))

    def _play(self, step: Step[AnyTable], *, taking_back: bool = False) -> bool:
        campaign, was = self._campaign, self._pack
        self._busy = True  # a message takes the focus, which ends an edit
        if (made := self._client.begin(step)) and not taking_back:
            self._changes.append(Change(was, self._for_now, f"{campaign.undo_name}", campaign.head))
        self._known = self._pack
        self._busy = self._warned = False
        self.say(
            f"{self._campaign.undo_name}." if made else self._client.refusal,
            "good" if made else "bad",
        )
        self._client.clear_messages()
        self.context.refresh()
        return made

    def _swap_in(self, pack: Pack) -> None:
        if self._change_to(pack, f"Now playing “{pack.title}”"):
            self._reload()

    def _export(self) -> None:
        swapping.export_pack(self, self._pack, held_back=bool(self._said))

    def _drop_tonight(self) -> None:
        if self._play(DropSessionPack()):
            self._reload()

    def _take_back(self) -> None:
        if not self._said and self._changes and self._undone(self._changes[-1]):
            self._changes.pop()
        self._reload()
        self.context.refresh()

    def _bring_back(self) -> None:
        if aside := self._aside:
            self._aside = None
            self._draft.fields |= aside.parts
            self._rebuild(self._outline.place)
            self._commit(aside.said, aside.place)

    def _undone(self, change: Change) -> bool:
        """Once a phone has moved, undoing would take that back, so the pack is changed again."""
        if self._campaign.head != change.head:
            table, said = self._campaign.table, f"Taken back: {change.name}"
            step = ChangePack.to(change.was, table, said, for_now=change.for_now)
            return not step.fields or self._play(step, taking_back=True)
        undone = self._client.undo()
        self.say(self._client.notice, "quiet")
        return undone

    def _set_scope(self, for_now: bool) -> None:
        self._for_now = for_now
        self.say("")
        self._reload()

    def _reload(self) -> None:
        if self._said:
            self._aside = SetAside(self._draft.unsettled(), self._said, self._said_of)
            again = shown_as(BRING_BACK)
            self.say(f"The unfinished change is set aside. {again} brings it back.", "quiet")
        self._draft, self._known, self._said = PackDraft(self._pack), self._pack, ""
        self._rebuild(self._outline.place)

    def _leave(self) -> None:
        self.done.setFocus()  # which ends the edit under way
        if self._said and not self._warned:
            self._warned = True
            self.say(f"{self.message.text()} Put that right, or close again to leave it out.")
        else:
            self.context.close()

    def closing(self) -> None:
        if focused := self.focusWidget():
            focused.clearFocus()
        self._busy = True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        acts: dict[str, Callable[[], None]] = {
            "Esc": self._leave,
            "Ctrl+Z": self._take_back,
            BRING_BACK: self._bring_back,
        }
        acts.get(key_of(event), partial(super().keyPressEvent, event))()
