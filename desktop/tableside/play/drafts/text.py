"""Typing a name or a few lines, or taking an idea instead."""

from tableside.play.drafts.draft import Draft
from tableside.play.keys import PAGE, Key, step_of
from tableside.rules.engine.prompt import Answer, Text, Working

PUT_BACK = "Alt+Z"


class TextDraft(Draft[Text]):
    def begin(self) -> None:
        self.text, self.own, self._put_aside = self.prompt.current, "", ""

    def follow(self, prompt: Text) -> None:
        changed, self.prompt = prompt.current != self.prompt.current, prompt
        if changed:
            self.begin()

    def restore(self, answer: Answer) -> None:
        if self.own:  # unsent words wait for the same question, and these must not replace them
            self.own, self._keep = "", None
        self.text = answer.text

    @property
    def takes_words(self) -> bool:
        return True

    @property
    def holds_prose(self) -> bool:
        return self.prompt.is_prose

    def write(self, text: str) -> None:
        super().write(text)
        if text == self.prompt.current:
            self.forget()

    def is_spent(self, last_move: object) -> bool:
        """It holds only an old answer, which was redone or is in the way of unsent words."""
        redone = isinstance(last_move, Answer) and last_move.text == self.text
        return self.holds_prose and not self.own and (redone or not self._keep)

    @property
    def other_wording(self) -> str:
        """The label of `PUT_BACK`, which goes to and fro; empty where it does nothing."""
        if not (self.holds_prose and self.prompt.current):
            return ""
        if self.text != self.prompt.current:
            return "As it was"
        return "As you reworded it" if self._put_aside else ""

    def take(self, idea: str) -> None:
        self.text = idea

    @property
    def idea_at(self) -> int | None:
        ideas, meant = self.prompt.ideas, self.text or self.prompt.default
        return ideas.index(meant) if meant in ideas else None

    def press(self, key: Key) -> bool:
        if key == PUT_BACK and self.other_wording:
            was, now = self.prompt.current, self.text
            self.write(self._put_aside if now == was else was)
            self._put_aside = "" if now == was else now
            return True
        ideas, step = self.prompt.ideas, step_of(key) or int(key in PAGE)
        if not ideas or not step:
            return False
        own = self.own or self.prompt.current
        if own and own not in ideas:  # it comes round again after them
            ideas += (own,)
        meant = self.text or self.prompt.default
        at = ideas.index(meant) if meant in ideas else -(step > 0)
        self.text = ideas[(at + step) % len(ideas)]
        return True

    @property
    def working(self) -> Working | None:
        asked = self.prompt
        return asked.preview(self.text.strip() or asked.default) if asked.preview else asked.working

    def answer(self) -> Answer:
        return Answer(text=self.text)

    def side_action(self, id: str) -> Answer:
        return Answer(side_action=id, text=self.text)
