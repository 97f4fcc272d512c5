"""The question's panel: the title, the dice, the body, the working and the keys."""

from dataclasses import dataclass, replace
from functools import partial

from tableside.play.keys import DIGITS, PAD_LETTERS
from tableside.rules.engine.prompt import Listing, Prompt, Roll, SideAction, Tell, Working
from tableside.ui.canvas import lettering
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.lettering import LEADING, SMALL
from tableside.ui.canvas.piece import Field, Pieces, Slab, Words, height_of, shifted
from tableside.ui.canvas.pieces.caps import Cap, caps_at_foot
from tableside.ui.canvas.pieces.dice import DieFace, dice_boxes
from tableside.ui.canvas.pieces.headline import snug_headline
from tableside.ui.canvas.pieces.lines import listing_height, listing_pieces, packed_height
from tableside.ui.canvas.pieces.rows import TALL_ROW, ListRow
from tableside.ui.canvas.sharing import Share, between, share_out
from tableside.ui.prompts.body import AnyBody
from tableside.ui.prompts.verdict import Verdict, verdict_layouts
from tableside.ui.prompts.working import working_height, working_pieces

GAP = 12
NOTE = 26
BIG_LISTING = 28
STEADY_WORKING = 132
"""Kept free wherever the working changes with the ticks, so that the rows stay where they are."""
MOST_SQUEEZE = 0.15
"""The share of its least height that the answer can lose and still be read."""
SMALL_DIE = 50
PORTRAIT = 66
FAIR_VERDICT = 290
"""The dice and their headline get this much before the rest of the question grows."""


@dataclass
class Framed:
    """The panel, and what it had no room for, which the middle of the table shows instead."""

    pieces: Pieces
    reference: Listing | None = None
    hint: str = ""


def foot_pieces(body: AnyBody, box: Box, caps: list[Cap], refusal: str) -> tuple[Pieces, Box]:
    """The keys, any refusal, and the field for invited words; and the room left above them."""
    pieces, box = caps_at_foot(caps, box)
    if refusal:
        banner, box = box.cut_bottom(height_of(refusal, box.w - 28, SMALL, most=3) + 14, 8)
        pieces += [Slab(banner, "alarm", 10), Words(banner.inset(14, 7), refusal, ink="bad")]
    hint, text = body.prompt.invites, body.draft.text
    if hint and body.answering:
        field, box = box.cut_bottom(height_of(text or ".", box.w - 40, NOTE, most=3) + 22, 10)
        pad = frozenset(
            PAD_LETTERS if isinstance(body.prompt, Tell) else (*PAD_LETTERS, *DIGITS, ".", ",")
        )
        pieces.append(Field(field, hint, text, hint, NOTE, body.write, False, pad))
    return pieces, box


def _title(body: AnyBody, box: Box, *, with_dice: bool) -> tuple[Pieces, Box]:
    prompt: Prompt = body.prompt
    pieces, line = Pieces(), box
    if with_dice:
        corner, line = line.cut_right(len(prompt.dice) * SMALL_DIE * 1.14, 10)
        cells = dice_boxes(len(prompt.dice), corner._replace(h=SMALL_DIE).moved(7, 6), SMALL_DIE)
        pairs = zip(cells, prompt.dice, strict=False)
        pieces += [DieFace(cell, die.value, die.sides, die.mark) for cell, die in pairs]
    if actor := body.staging.cast.get(prompt.who or ""):
        face, line = line.cut_left(PORTRAIT, 14)
        pieces.append(actor.portrait(face._replace(h=PORTRAIT)))
    size, most = lettering.size_to_fit(prompt.title, line.w, 44, 32), 2
    if len(lettering.wrapped(prompt.title, line.w, size, True)) > 2:
        size, most = 26, 3  # a long name must not hide the question
    height = max(PORTRAIT, height_of(prompt.title, line.w, size, True, most))
    title = Words(line._replace(h=height), prompt.title, size, bold=True)
    return [title, *pieces], box.cut_top(height, GAP)[1]


def _pairs_up(listing: Listing, width: float, body: AnyBody) -> bool:
    """Whether it can stand in two columns with nothing cut but long names."""
    names = {actor.name for actor in body.staging.cast.values()}
    texts = (
        (row.label[:8] if row.label in names else row.label) + row.detail for row in listing.rows
    )
    return all(lettering.width(text, SMALL) < width * 0.44 for text in texts)


def _fitted(listing: Listing, box: Box, body: AnyBody) -> Listing:
    """In two columns, a whole label is better than half of it and half of its detail."""
    if _pairs_up(listing, box.w, body) or listing_height(listing, box.w) <= box.h + 0.5:
        return listing
    return Listing(listing.title, tuple(replace(row, detail="") for row in listing.rows))


def _opening(
    body: AnyBody, box: Box, working: Working | None
) -> tuple[Pieces, Box, Verdict | None]:
    """The title, the room beneath it, and any dice and verdict that are to be drawn large."""
    prompt, font = body.prompt, body.staging.font
    telling, dice = isinstance(prompt, Tell), prompt.dice
    if working and working.headline and (working.verdict or (telling and dice)):
        return *_title(body, box, with_dice=False), Verdict.of(dice, working, font)
    if telling and not (dice or prompt.who in body.staging.cast) and len(prompt.title) <= 22:
        line, box = box.cut_top(PORTRAIT + 30, GAP)  # the title is the news
        return [snug_headline(prompt.title, line, font, 88, "gold")], box, None
    dice = () if isinstance(prompt, Roll) else dice  # its body has them
    if dice and (telling or len(dice) > 3):
        return *_title(body, box, with_dice=False), Verdict.of(dice, Working(), font)
    return *_title(body, box, with_dice=bool(dice)), None


def _offer(body: AnyBody, offer: SideAction, box: Box) -> ListRow:
    """On the TV no key shows that it has yet to be taken."""
    label = offer.label if body.answering else f"On offer · {offer.label}"
    take = partial(body.side_action, offer.id)
    return ListRow(box, body.key_for(offer.key), label, offer.detail, click=take)


def _heights(
    body: AnyBody, box: Box, verdict: tuple[float, ...], working: float, rows: int
) -> dict[str, float]:
    """Of each part, and of what is spare. Room goes to them in this order."""
    prompt = body.prompt
    note_lines = len(lettering.wrapped(body.note, box.w, NOTE, False, 6))
    listing, reference = prompt.reference, Share((0,))
    if listing and prompt.spotlight:  # which has taken the middle of the table
        reference = Share((listing_height(listing, box.w), packed_height(listing), 0))
    least, best = body.heights(box.w)
    shares = {
        "working": between(min(working, 74), working),
        "verdict": Share(verdict, FAIR_VERDICT),
        "note": Share(tuple(n * NOTE * LEADING for n in range(note_lines, -1, -1))),
        "reference": reference,
        "rows": Share((TALL_ROW * rows, 44 * rows)),
        "body": between(least, best, fair=max(least, best * 0.7)),
    }
    squeeze = box.h - sum(s.heights[-1] + GAP for s in shares.values() if s.heights[-1]) + GAP
    if squeeze < -least * MOST_SQUEEZE and working:  # the answer matters more than its sums
        squeeze += shares["working"].heights[-1] + GAP
        shares["working"] = Share((0,))
    shares["body"].heights = best, max(0, least + min(0, squeeze))
    spare = share_out(list(shares.values()), box.h, GAP)
    if listing:
        room = spare + (reference.height or -GAP)
        reference.heights = tuple(listing_height(listing, box.w, n) for n in (BIG_LISTING, SMALL))
        if _pairs_up(listing, box.w, body):
            reference.heights += (packed_height(listing),)
        reference.grow(room)
        spare = room - (reference.height or -GAP)
    return {"spare": spare} | {name: share.height for name, share in shares.items()}


def frame(
    body: AnyBody, box: Box, caps: list[Cap], refusal: str, working: Working | None
) -> Framed:
    """Where there are keys, they keep their place at its foot. On the TV it ends with its words."""
    prompt: Prompt = body.prompt
    actor, whole = body.staging.cast.get(prompt.who or ""), box
    above, below = (16, 12) if body.answering else (24, 26)
    box = box.inset(28, 0).cut_top(above)[1].cut_bottom(below)[1]
    foot, box = foot_pieces(body, box, caps, refusal)
    pieces, box, verdict = _opening(body, box, working)
    layouts = verdict_layouts(verdict, box.w) if verdict else {0.0: Pieces()}
    judged = bool(verdict and verdict.headline)
    if judged and working:
        working = replace(working, headline="", lines=()) if working.odds else None
    leads = isinstance(prompt, Tell) and not judged  # the working is what there is to tell
    best_working = working_height(working, box.w, big=leads)
    if getattr(prompt, "preview", None) and not refusal:
        best_working = max(best_working, STEADY_WORKING)
    rows = [a for a in prompt.side_actions if a.detail]
    heights = _heights(body, box, tuple(layouts), best_working, len(rows))
    hint = height_of(body.hint, box.w, NOTE)
    hint *= hint + GAP <= heights["spare"]

    def top(height: float) -> Box:
        nonlocal box
        cut, box = box.cut_top(height, GAP if height else 0)
        return cut

    room = top(heights["verdict"])
    pieces += shifted(layouts.get(room.h, ()), room.x, room.y)
    if (room := top(heights["note"])).h:
        pieces.append(Words(room, body.note, NOTE, "quiet"))
    if working and leads:
        room = top(heights["working"])
        pieces += working_pieces(working, room, big=room.h >= best_working)
    pieces += body.pieces(top(heights["body"]))
    if (room := top(heights["rows"])).h:
        pieces += map(partial(_offer, body), rows, room.inset(-12, 0).grid(1, len(rows)))
    # The hint comes and goes with the pointer, so it lies where it moves nothing.
    hinted = top(max(0, heights["spare"] - GAP)) if body.answering else None
    if (room := top(heights["reference"])).h and prompt.reference:
        lines = listing_pieces(_fitted(prompt.reference, room, body), room, BIG_LISTING)
        pieces += body.staging.naming(lines)
    if not leads and (room := top(heights["working"])).h and working:
        pieces += working_pieces(working, room)
    if hint:
        pieces.append(Words((hinted or top(hint))._replace(h=hint), body.hint, NOTE, "quiet"))
    if not body.answering:
        unused = max(0, box.bottom - max(piece.box.bottom for piece in pieces))
        whole, foot = whole.cut_bottom(unused)[1], shifted(foot, 0, -unused)
    slab = Slab(whole, "glass", 24, actor.ink if actor else "rule", 3, name="The question")
    left_over = None if heights["reference"] else prompt.reference
    return Framed([slab, *pieces, *foot], left_over, "" if hint else body.hint)
