"""A field for a name or a few lines, with ideas beneath."""

from functools import partial

from tableside.play.drafts.text import PUT_BACK, TextDraft
from tableside.rules.engine.prompt import Text
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.lettering import LEADING
from tableside.ui.canvas.piece import Field, Pieces, Words, heading, height_of
from tableside.ui.canvas.pieces.caps import Cap
from tableside.ui.canvas.pieces.lines import TITLE
from tableside.ui.canvas.pieces.rows import ROW, ListRow
from tableside.ui.prompts.body import Body

MOST_IDEAS = 7


class TextBody(Body[TextDraft]):
    prompt: Text

    def caps(self) -> list[Cap]:
        caps = []
        if self.prompt.ideas:
            caps.append(Cap("↓", "Next idea", partial(self.press, "Down")))
        elif self.prompt.paragraphs:
            caps.append(Cap("Shift+Enter", "New line"))
        if label := self.draft.other_wording:
            caps.append(Cap(PUT_BACK, label, partial(self.press, PUT_BACK)))
        return caps

    def _field_height(self, width: float) -> float:
        if self.prompt.paragraphs:
            return 130 if self.prompt.ideas else 330
        meant = (self.draft.text or self.prompt.default)[:200]
        return max(height_of(meant, width - 50, 32, most=3), 32 * LEADING) + 22

    def heights(self, width: float) -> tuple[float, float]:
        field, ideas = self._field_height(width), min(MOST_IDEAS, len(self.prompt.ideas))
        return min(field, 110), field + (TITLE + 16 + ideas * ROW) * bool(ideas)

    def pieces(self, box: Box) -> Pieces:
        asked = self.prompt
        field, box = box.cut_top(min(box.h, self._field_height(box.w)), 16)
        size = 28 if asked.paragraphs else 32
        suggested = self.draft.text != self.draft.own and (
            self.draft.text in asked.ideas or not asked.paragraphs
        )
        pieces: Pieces = [
            Field(
                field,
                asked.title,
                self.draft.text,
                asked.default,
                size,
                self.write,
                suggested,
            )
        ]
        meant = self.draft.text or asked.default
        if not self.answering:
            size = 32 if asked.paragraphs or height_of(meant, field.w, 44, True) > field.h else 44
            pieces = [Words(field, meant, size, "gold", not asked.paragraphs)]
        title, box = box.cut_top(TITLE)
        room = min(MOST_IDEAS, int(box.h / ROW + 0.05))
        if asked.ideas and room > 0:
            ideas = asked.ideas[(self.draft.idea_at or 0) // room * room :][:room]
            pieces.append(heading(title, "Ideas"))
            pieces += [
                ListRow(cell, "", idea, pointed=idea == meant, click=partial(self.draft.take, idea))
                for cell, idea in zip(box.rows(ROW, len(ideas)), ideas, strict=True)
            ]
        return pieces
