"""The story and the log: read them, search them, and put the story in order."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from tableside.campaign.story.chapters import shifted
from tableside.play.client import Client
from tableside.play.drafts.text import PUT_BACK, TextDraft
from tableside.play.keys import BACK, Key
from tableside.play.unsent import Unsent
from tableside.rules.common.campaign_edits.retelling import AddLine, Reword
from tableside.rules.engine.model import PROSE_LIMIT
from tableside.rules.engine.prompt import Text
from tableside.rules.engine.step import Step
from tableside.rules.engine.table import AnyTable
from tableside.rules.engine.words import counted, tidy
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.piece import Act, Field, Pieces, Slab, Words
from tableside.ui.canvas.pieces.caps import Cap
from tableside.ui.screens.screen import Screen, framing
from tableside.ui.story.book import Passage, with_words
from tableside.ui.story.dice import dice_pieces
from tableside.ui.story.past import Past
from tableside.ui.story.scroll import Scroll

ABOUT_DICE = "How often each face came up. Fair dice would come to the line."
AT_ONCE = 1e-6
CAP_NAMES = {"PageUp": "PgUp", "PageDown": "PgDn", "Delete": "Del"}

Keys = dict[Key, tuple[str, Act]]
"""What each key does now, and the words on its cap if it has one."""


@dataclass
class Writing:
    draft: TextDraft
    step: Callable[[str], Step[AnyTable] | None]
    line: str = ""
    """The key of the one that is being reworded."""


class Story(Screen):
    def __init__(self, client: Client, unsent: Unsent, say: Callable[[str], object]) -> None:
        self._client, self._unsent, self._say = client, unsent, say
        self._opened_at = client.position
        self._scroll = Scroll()
        self._is_log = self._is_dice = self._searching = False
        self._query = self._fault = ""
        self._writing: Writing | None = None
        self._place_unread = False
        """The pointer is on a line that has not been reached, so nothing is shown yet."""
        self._past = Past(client)
        self._filter(None)

    def hide_secrets(self) -> None:
        if self._scroll.pointed and self._scroll.pointed.secret:
            self._query, self._writing = "", None

    @property
    def next_change(self) -> float | None:
        return None if self._past.is_read else AT_ONCE

    def _catch_up(self) -> None:
        if self._past.catch_up():
            self._filter(self._scroll.pointed)

    def _read_on(self, *, to_the_end: bool = False) -> None:
        if self._past.read_on(to_the_end=to_the_end):
            self._filter(self._scroll.pointed)

    def _filter(self, keep: Passage | None) -> None:
        book = self._past.shown
        found = with_words(book.log if self._is_log else book.story, self._query)
        self._place_unread = bool(
            keep and not self._past.is_read and all(one.key != keep.key for one in found)
        )
        if not self._place_unread:
            self._scroll.fill(found, keep.key if keep else None)

    # Looking

    def _search(self, query: str) -> None:
        self._query = query
        self._filter(None)

    def _set_searching(self, searching: bool) -> None:
        self._searching = searching

    def _show_all(self) -> None:
        """With the pointer still on what was found."""
        self._query, self._searching = "", False
        self._filter(self._scroll.pointed)

    def _switch(self) -> None:
        self._is_log, self._scroll = not self._is_log, Scroll()
        self._filter(None)

    def _switch_dice(self) -> None:
        self._is_dice = not self._is_dice

    # Retelling

    def _retell(self, act: Callable[[Passage], object]) -> None:
        """Only the whole story says what scene a line is in, and what comes before that."""
        self._read_on(to_the_end=True)
        if passage := self._scroll.pointed:
            act(passage)

    def _play(self, step: Step[AnyTable] | None) -> bool:
        return step is None or self._client.begin(step)

    def _shift(self, by: int, passage: Passage) -> None:
        self._play(shifted(self._past.whole.chapters, passage.group, by))

    def _leave_out(self, passage: Passage) -> None:
        self._play(Reword(line=passage.key, text=""))

    def _draft(self, name: str, purpose: str, current: str = "") -> TextDraft:
        """With any words that were left unsent for this purpose."""
        draft = TextDraft(Text(title=name, current=current, paragraphs=True))
        draft.resume(self._unsent.text(purpose), partial(self._unsent.keep, purpose))
        return draft

    def _stop_writing(self) -> None:
        self._writing = None

    def _typed(self, text: str) -> None:
        if self._writing:
            self._writing.draft.write(text)
            self._fault = ""

    def _add_line(self, passage: Passage | None) -> None:
        about = passage.action if passage else None
        secret = bool(passage and passage.secret)

        def step(text: str) -> AddLine | None:
            return AddLine(about=about, text=text, secret=secret) if text else None

        name = "Add a line to the story" if about is None else "Add a line to this scene"
        self._writing = Writing(self._draft(name, repr((name, about, secret))), step)

    def _reword(self, passage: Passage) -> None:
        def step(text: str) -> Reword | None:
            if passage.heading:  # which keeps to one line, and is never left out
                text = tidy(text) or passage.text
            return None if text == passage.text else Reword(line=passage.key, text=text)

        draft = self._draft("Reword this line", repr((passage.key, passage.text)), passage.text)
        self._writing = Writing(draft, step, passage.key)

    def _keep(self, writing: Writing) -> None:
        text = tidy(writing.draft.text, paragraphs=True)
        if len(text) > PROSE_LIMIT:
            self._fault = f"That is {len(text)} characters; there is room for {PROSE_LIMIT}."
        elif writing.line and self._is_gone(writing.line):
            self._fault = "That line has been taken back."
        elif self._play(writing.step(text)):
            writing.draft.forget()
            self._stop_writing()

    def _is_gone(self, key: str) -> bool:
        self._read_on(to_the_end=True)
        return all(one.key != key for one in reversed(self._past.whole.story))

    # Keys and pieces

    def _keys(self) -> Keys:
        if writing := self._writing:
            return {
                "Enter": ("Keep it", partial(self._keep, writing)),
                PUT_BACK: (writing.draft.other_wording, partial(writing.draft.press, PUT_BACK)),
                "Esc": ("Not now", self._stop_writing),
            }
        if self._is_dice:
            return {"D": ("", self._switch_dice), "Esc": ("Back", self._switch_dice)}
        scroll, passage = self._scroll, self._scroll.pointed

        def go(by: int) -> Act:
            return partial(scroll.point, scroll.at + by)

        keys: Keys = {"Up": ("", go(-1)), "Down": ("", go(1))}
        keys |= dict.fromkeys(("WheelUp", "ScrollUp"), ("", go(-3)))
        keys |= dict.fromkeys(("WheelDown", "ScrollDown"), ("", go(3)))
        keys |= {"PageUp": ("Up", go(-scroll.page)), "PageDown": ("Down", go(scroll.page))}
        keys["Tab"] = "The story" if self._is_log else "The log", self._switch
        if self._searching:
            keys["Enter"] = "Done", partial(self._set_searching, False)
        else:
            keys["F"] = "Find", partial(self._set_searching, True)
            keys["D"] = "Dice", self._switch_dice
            keys["Ctrl+F"] = "", keys["F"][1]
            keys |= {} if self._is_log else self._retelling_keys(passage)
        narrowed = self._query or self._searching
        keys["Esc"] = ("Show all", self._show_all) if narrowed else ("Close", self.close)
        return keys

    def _retelling_keys(self, passage: Passage | None) -> Keys:
        acts: dict[Key, tuple[str, Callable[[Passage], object]]] = {}
        if passage:
            acts |= {"N": ("Write", self._add_line), "R": ("Reword", self._reword)}
        if passage and not passage.heading:
            acts["Delete"] = "Leave out", self._leave_out
        if passage and not self._query:
            acts["E"] = "Earlier", partial(self._shift, -1)
            acts["L"] = "Later", partial(self._shift, 1)
        keys: Keys = {"N": ("Write", partial(self._add_line, None))}
        keys |= {key: (label, partial(self._retell, act)) for key, (label, act) in acts.items()}
        if self._client.position > self._opened_at:
            keys["Ctrl+Z"] = "Undo", self._client.undo
        return keys

    def press(self, key: Key) -> bool:
        self._catch_up()
        keys, key = self._keys(), "Esc" if key in BACK else key
        if key not in keys:
            return False
        self._fault = ""
        keys[key][1]()
        self._catch_up()
        if not (self._is_dice or self._place_unread) and (passage := self._scroll.pointed):
            self._say(self._fault or passage.shown)
        return True

    def pieces(self, room: Box) -> Pieces:
        self._catch_up()
        self._read_on()
        keys, name = self._keys(), "log" if self._is_log else "story"
        caps = [
            Cap(CAP_NAMES.get(key, key), label, act, main=key == "Enter")
            for key, (label, act) in keys.items()
            if label
        ]
        pieces, head, box = framing(room, "The dice" if self._is_dice else f"The {name}", caps)
        if self._is_dice:
            line = head.centred(head.w, 40)
            about = Words(line, self._progress() or ABOUT_DICE, 26, "quiet", align="right")
            dice = self._client.sight.dice(self._past.whole.reading)
            return [*pieces, about, *dice_pieces(dice, box)]
        if self._searching:
            field, head = head.inset(0, 6).cut_left(head.w * 0.55, 24)
            find = f"Find in the {name}"
            pieces.append(Field(field, find, self._query, find, typed=self._search))
        ink = "bad" if self._fault else "quiet"
        pieces.append(Words(head.centred(head.w, 40), self._status(), 26, ink, align="right"))
        if writing := self._writing:
            field, box = box.cut_bottom(min(220, box.h / 2), 14)
            draft, name = writing.draft, writing.draft.prompt.title
            pieces.append(Field(field, name, draft.text, name, 28, self._typed, not draft.own))
        pieces.append(Slab(box, "panel", 22, "rule"))
        if self._place_unread or not self._scroll.passages:
            nothing = "No line has those words." if self._query else "Nothing has happened yet."
            middle, nothing = box.centred(box.w, 44), self._progress() or nothing
            return [*pieces, Words(middle, nothing, 32, "quiet", align="centre")]
        return pieces + self._scroll.pieces(
            box.inset(16, 10), None if writing else self._scroll.point
        )

    def _progress(self) -> str:
        tenths = int(self._past.whole.reading.share * 10)
        return f"Reading the earlier sessions: {tenths * 10}%" if tenths < 10 else ""

    def _status(self) -> str:
        if progress := self._progress():
            return self._fault or progress
        if self._query:
            found = f"{counted(len(self._scroll.passages), 'line')} with “{self._query}”"
            return self._fault or found
        usual = (
            "Everything, in the order of play"
            if self._is_log
            else "Ctrl+P prints it. Moving a scene changes only the telling"
        )
        return self._fault or self._client.notice or usual
