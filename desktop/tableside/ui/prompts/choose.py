"""A list to pick from."""

from functools import cached_property, partial

from tableside.play.drafts.choose import PER_PAGE, ChoiceDraft
from tableside.play.faces import emblem_of
from tableside.rules.engine.prompt import Choose, Option
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.piece import Pieces
from tableside.ui.canvas.pieces.artwork import Artwork
from tableside.ui.canvas.pieces.caps import Cap
from tableside.ui.canvas.pieces.rows import LABEL, TALL_ROW, TICK_BOX, ListRow, fits_one_line
from tableside.ui.canvas.theme import Ink
from tableside.ui.prompts.body import Body

LEAST_ROW = 30
ART = 76
SIZES = (42, 36, 32, LABEL)
"""Of the labels, from the handsomest down."""
LEADING = 1.6
"""The least that a row takes, for the size of its label."""


class ChoiceBody(Body[ChoiceDraft]):
    prompt: Choose

    @property
    def hint(self) -> str:
        if self._unlisted or not (option := self.draft.pointed):
            return ""
        if said := option.refusal or option.note:
            return said
        roomy = len(self.prompt.options) < 5 and len(option.label) < 40  # its row shows it whole
        if roomy or fits_one_line(700 - TICK_BOX, option.label, option.detail, option.key):
            return ""
        return f"{option.label}: {option.detail}" if option.detail else option.label

    def caps(self) -> list[Cap]:
        draft = self.draft
        if draft.pages < 2:
            return []
        label = f"Page {draft.page + 1} of {draft.pages}"
        if elsewhere := len(set(draft.ticks) - {option.id for option in draft.shown().values()}):
            label = f"Page {draft.page + 1} of {draft.pages}, with {elsewhere} ticked elsewhere"
        return [Cap("→", label, draft.turn_page)]

    def _art(self, option: Option) -> tuple[Artwork | None, Ink]:
        if actor := self.staging.cast.get(option.id):
            return actor.art, actor.disc
        return Artwork(emblem) if (emblem := emblem_of(option)) else None, ""

    @cached_property
    def _gutter(self) -> float:
        """What a row's label loses to the things beside it, beyond its key."""
        pictured = any(self._art(option)[0] for option in self.prompt.options[:3])
        keys = TICK_BOX * (not self.prompt.single) if self.answering else -30
        return keys + ART * pictured - 24

    def _size(self, width: float) -> int:
        """The biggest at which each label has its detail beside it; 0 if they go beneath. A long
        name is cut short, rather than shrinking the rest."""
        lines = [
            (o.label[:16] if o.id in self.staging.cast else o.label, o.detail, o.key)
            for o in self.prompt.options
        ]
        for size in SIZES:
            needed = lines if size > LABEL else [line for line in lines if line[1]]
            if all(fits_one_line(width - self._gutter, *line, size) for line in needed):
                return size
        return 0

    @property
    def _unlisted(self) -> bool:
        """A menu of commands is a control, and the TV has none."""
        return self.prompt.resting and not self.answering

    def heights(self, width: float) -> tuple[float, float]:
        if self._unlisted:
            return 0, 0
        rows, size = min(PER_PAGE, len(self.prompt.options)), self._size(width)
        least = min(rows * 44, max(180, rows * LEAST_ROW))
        return least, rows * (size * 2.1 if size else TALL_ROW)

    def pieces(self, box: Box) -> Pieces:
        if self._unlisted:
            return []
        draft, size = self.draft, self._size(box.w)
        shown, height = draft.shown(), box.h / max(1, min(PER_PAGE, len(self.prompt.options)))
        size = next((one for one in SIZES if one <= min(size, height / LEADING)), 0)
        cells = box.inset(-12, 0).rows(height, len(shown))
        keyed, rows_shown = bool(self.answering), Pieces()
        pictured = any(self._art(option)[0] for option in shown.values())
        for cell, (digit, option) in zip(cells, shown.items(), strict=True):
            art, disc = self._art(option)
            art = art or (Artwork("") if pictured else None)  # so that the labels line up
            row = ListRow(
                cell,
                self.key_for(digit),
                option.label,
                option.detail,
                option.key if keyed else "",
                ticked=option.id in draft.ticks,
                pointed=option.id == draft.pointer,
                barred=bool(option.refusal),
                lettered=keyed and any(other.key for other in shown.values()),
                tickable=keyed and not self.prompt.single,
                art=art,
                disc=disc,
                named=bool(disc),
                size=size,
                click=partial(self.press, digit),
                hover=partial(draft.point, option),
            )
            rows_shown.append(row)
        return rows_shown
