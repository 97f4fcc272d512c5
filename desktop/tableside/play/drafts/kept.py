"""The draft for each question, which outlives by-hand edits and whatever else interrupts it."""

from functools import partial

from tableside.play.drafts.choose import ChoiceDraft
from tableside.play.drafts.draft import AnyDraft
from tableside.play.drafts.number import NumberDraft, NumbersDraft
from tableside.play.drafts.roll import RollDraft
from tableside.play.drafts.tell import TellDraft
from tableside.play.drafts.text import TextDraft
from tableside.play.unsent import Unsent
from tableside.rules.engine.prompt import Choose, Number, Numbers, Prompt, Roll, Tell, Text
from tableside.rules.engine.reducer import Action

KEPT = 12
KINDS: dict[type[Prompt], type[AnyDraft]] = {
    Choose: ChoiceDraft,
    Roll: RollDraft,
    Number: NumberDraft,
    Numbers: NumbersDraft,
    Text: TextDraft,
    Tell: TellDraft,
}


def purpose_of(prompt: Prompt, action: Action) -> str:
    """What tells it from other questions. Prose waits even if its action is given up."""
    if isinstance(prompt, Text) and prompt.is_prose:
        return repr((prompt.title, prompt.who, prompt.current, prompt.secret))
    return place_of(prompt, action)


def place_of(prompt: Prompt, action: Action) -> str:
    """What tells it from other questions for as long as its action lasts."""
    if isinstance(prompt, Roll) and prompt.group:  # whoever else rolls meanwhile
        return repr((action.id, action.steps[0].kind, prompt.who, prompt.gathered))
    if prompt.invites:
        return repr((action.id, action.steps[0].kind, prompt.title))
    return repr((action.id, action.steps, action.gathered, type(prompt), prompt.who))


class KeptDrafts:
    def __init__(self, unsent: Unsent) -> None:
        self._unsent = unsent
        self._drafts: dict[str, AnyDraft] = {}
        self._asked_by: dict[str, object] = {}
        """For each draft of prose: what stays the same when a name in its question is changed."""

    def draft(
        self, purpose: str, prompt: Prompt, action: Action, carried: AnyDraft | None, *, fresh: bool
    ) -> AnyDraft:
        """`carried` is another question's, to go on with."""
        kept = self._drafts.pop(purpose, None)
        if (draft := carried or kept) and not fresh:
            draft.follow(prompt)
        else:
            draft = KINDS[type(prompt)](prompt)
            if draft.holds_prose:
                draft.resume(self._unsent.text(purpose), partial(self._unsent.keep, purpose))
        if draft.holds_prose:
            self._take_over(draft, purpose, (action.id, action.steps, prompt.who, prompt.secret))
        self._drafts[purpose] = draft
        if len(self._drafts) > KEPT:
            del self._drafts[next(iter(self._drafts))]
        return draft

    def _take_over(self, draft: AnyDraft, purpose: str, asker: object) -> None:
        """Words that were written while the same question was put differently."""
        self._asked_by = {old: one for old, one in self._asked_by.items() if old in self._drafts}
        for old, one in self._asked_by.items():
            if one == asker and not draft.own and (words := self._drafts[old].own):
                self.forget(old)
                draft.write(words)
        self._asked_by[purpose] = asker

    def forget(self, purpose: str) -> None:
        if draft := self._drafts.pop(purpose, None):
            draft.forget()

    def clear(self) -> None:
        """Prose is not lost by it."""
        self._drafts.clear()
