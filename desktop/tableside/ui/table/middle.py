"""Sharing out the middle of the table among whatever lies there now."""

from collections.abc import Callable

from tableside.play.snapshot import Snapshot
from tableside.rules.engine.prompt import Listing, Working
from tableside.ui.actions import PREPARE
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.keys import shown_as
from tableside.ui.canvas.piece import Pieces, Slab, Words, heading, height_of
from tableside.ui.canvas.pieces.lines import (
    LINE,
    TITLE,
    listing_height,
    listing_pieces,
    packed_height,
)
from tableside.ui.canvas.sharing import Share, share_out
from tableside.ui.table.people import foes, order
from tableside.ui.table.people.panels import Panels
from tableside.ui.table.scene import cards, spotlight, troubles
from tableside.ui.table.scene.tokens import Tokens

GAP = 18
PLAQUE_TEXT = 28
PAD = 14
"""Above and below what lies on a slab."""
KEPT, KEPT_AT_A_PINCH = 262, 200
"""Beneath the troubles: enough for a spotlight with three bonds."""
LOOSE = 40
"""The least that loose tokens take."""
FEW_RESULTS = 4
"""So many come with their sums, which half a line would cut."""
RESULTS_WIDTH = 760
"""Any wider, and the eye loses the line between a name and its sum."""
NEEDS = (
    "results",
    "troubles",
    "spotlight",
    "order",
    "foes",
    "tokens",
    "reference",
    "cards",
    "notes",
    "hint",
    "boards",
)
"""Room goes to them in this order."""


def _boards(boards: tuple[Listing, ...], box: Box) -> Pieces:
    cells = zip(boards, box.inset(24, PAD).grid(len(boards), 1, 60), strict=True)
    return [Slab(box), *(piece for board, cell in cells for piece in listing_pieces(board, cell))]


def _notes(notes: str, box: Box) -> Pieces:
    title, text = box.inset(24, PAD).cut_top(TITLE)
    return [
        Slab(box),
        heading(title, f"Your notes · {shown_as(PREPARE)} opens them"),
        Words(text, notes),
    ]


def _halves(listing: Listing) -> tuple[Listing, Listing]:
    half = (len(listing.rows) + 1) // 2
    return Listing("", listing.rows[:half]), Listing("", listing.rows[half:])


def _plaque_height(listing: Listing, width: float) -> float:
    tallest = max(listing_height(half, width / 2 - 64, PLAQUE_TEXT) for half in _halves(listing))
    return tallest + TITLE * bool(listing.title) + 32


def _reference(listing: Listing, box: Box) -> Pieces:
    """In bigger letters, if it has been given the room."""
    if box.h < _plaque_height(listing, box.w) - 0.5:
        return _boards((listing,), box)
    title, inside = box.inset(28, 16).cut_top(TITLE * bool(listing.title))
    pieces: Pieces = [Slab(box), heading(title, listing.title)]
    for half, cell in zip(_halves(listing), inside.grid(2, 1, 72), strict=True):
        pieces += listing_pieces(half, cell, PLAQUE_TEXT)
    return pieces


def _shrinking(height: float) -> tuple[float, ...]:
    lines = int((height - TITLE) / LINE) - 1
    return (height + 2 * PAD, *(height + 2 * PAD - n * LINE for n in range(lines)), 0)


def _troubles_height(count: int, for_cards: float, room: float) -> float:
    """The same whatever the question, so room is kept for what only some questions lay there."""
    heights = troubles.trouble_heights(count)
    with_notes, with_tokens = (
        heights[troubles.HEIGHTS.index(height)] for height in (troubles.TALL, troubles.CARD)
    )
    room -= GAP
    most = max(min(with_notes, room - KEPT_AT_A_PINCH), room - KEPT)
    most = min(most, room - for_cards - GAP - LOOSE)
    most = max(most, min(with_tokens, room - spotlight.LEAST))
    return next((height for height in heights if height <= most), heights[-1])


def middle_pieces(
    snapshot: Snapshot, box: Box, reference: Listing | None, panels: Panels
) -> Pieces:
    view, lit, working = snapshot.view, snapshot.prompt.spotlight, snapshot.working or Working()
    staging, controls, notes = panels.staging, panels.controls, snapshot.coming.notes
    blocks: dict[str, tuple[Share, Callable[[Box], Pieces]]] = {}

    def add(
        name: str, heights: tuple[float, ...], fair: float | None, place: Callable[[Box], Pieces]
    ) -> None:
        blocks[name] = Share(heights, fair), place

    def tokens(box: Box) -> Pieces:
        (first, cell), *others = zip(view.pools, box.grid(len(view.pools), 1, 30), strict=True)
        change = working.pool_change - sum(working.trouble_changes.values())
        name, cell = cell.cut_left(84 if view.troubles else 0)
        return [
            Words(name.centred(name.w, 32), "Loose" if name.w else "", ink="quiet"),
            Tokens(cell, first.label, loose, 0 if view.troubles else first.start, change),
            *(Tokens(place, one.label, one.count, one.start) for one, place in others),
        ]

    chips = cards.chips_height(len(view.cards), box.w)
    gives_way = (0,) if lit else ()  # to a spotlight, which passes
    if view.order:
        add(
            "order",
            (*order.HEIGHTS, 0) if reference and reference.needed else order.HEIGHTS,
            72 if box.h > 540 else 58,
            lambda b: order.order_pieces(view.order, b, staging),
        )
    if view.troubles:
        add(
            "troubles",
            (_troubles_height(len(view.troubles), chips, box.h),),
            None,
            lambda b: troubles.trouble_pieces(view.troubles, b, working, staging, controls),
        )
    loose = view.pools[0].count - sum(one.count for one in view.troubles) if view.pools else 0
    if view.pools and (loose > 0 or not view.troubles):
        add(
            "tokens", (48, LOOSE, *gives_way) if view.troubles else (216, 144, 104, 58), 104, tokens
        )
    if lit:
        heights = spotlight.spotlight_heights(lit, box.w)
        add(
            "spotlight",
            heights,
            heights[spotlight.SNUG if view.troubles else spotlight.USUAL],
            lambda b: spotlight.spotlight_pieces(lit, b, staging),
        )
    if view.foes:
        heights = foes.foe_heights(view.foes, box.w)
        fair = box.h - 90 * bool(view.order) - 130 * bool(view.cards) - 170 * bool(notes)
        most = box.h - 64 * bool(view.order) - 60 * bool(view.cards) - 170 * bool(notes)
        fair = max([fair, *(h for h in foes.worth_keeping(view.foes, box.w) if h <= most)])
        add("foes", heights, fair, lambda b: foes.foe_pieces(view.foes, b, panels))
    if view.cards:
        fair = max(0 if lit else 112, chips)
        add(
            "cards",
            (*cards.card_heights(len(view.cards), box.w), *gives_way),
            fair,
            lambda b: cards.card_pieces(view.cards_title, view.cards, b, staging, controls),
        )
    elif view.no_cards and not (lit or controls.on_tv):
        none = f"{view.cards_title}: {view.no_cards}"
        hint = height_of(none, box.w, 24)
        add("hint", (hint, 0), 0, lambda b: [Words(b, none, ink="quiet")])
    if notes:
        tallest = TITLE + height_of(notes, box.w - 48, 24)
        add("notes", _shrinking(tallest), 210, lambda b: _notes(notes, b))
    if (listing := reference) and listing.needed and len(listing.rows) <= FEW_RESULTS:
        w = min(box.w, RESULTS_WIDTH)
        heights = listing_height(listing, w - 48) + 2 * PAD, packed_height(listing) + 2 * PAD
        add(
            "results",
            heights,
            None,
            lambda b: staging.naming(_boards((listing,), b.centred(w, b.h))),
        )
    elif listing:
        heights = (_plaque_height(listing, box.w), *_shrinking(packed_height(listing)))
        if listing.needed:
            heights = heights[0], next(h for h in heights[1:] if h <= box.h or not h)
        name = "results" if listing.needed else "reference"
        add(name, heights, heights[1], lambda b: staging.naming(_reference(listing, b)))
    if len(view.boards) == 1:
        board = view.boards[0]
        heights = (_plaque_height(board, box.w), *_shrinking(packed_height(board)))
        add("boards", heights, 0, lambda b: _reference(board, b))
    elif view.boards:
        column = box.inset(24, 0).grid(len(view.boards), 1, 60)[0].w
        tallest = max(listing_height(board, column) for board in view.boards)
        stub = min(tallest, TITLE + 3 * LINE)  # which would say little but "and 4 more"
        heights = (*(h for h in _shrinking(tallest) if h >= stub + 2 * PAD), 0)
        add("boards", heights, 0, lambda b: _boards(view.boards, b))

    spare = share_out([blocks[name][0] for name in NEEDS if name in blocks], box.h, GAP)
    shown = [(share.height, place) for share, place in blocks.values() if share.height]
    pieces: Pieces = []
    for height, place in shown:
        cut, box = box.cut_top(height, GAP + min(8, spare / len(shown)))
        pieces += place(cut)
    return pieces
