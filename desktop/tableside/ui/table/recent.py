"""What has just happened: the end of the story so far, and what a device read."""

from collections.abc import Sequence
from operator import attrgetter

from tableside.campaign.file.journal import Logged
from tableside.campaign.story.chapters import prose_of
from tableside.dice.device import Throw
from tableside.dice.registry import credit_for
from tableside.rules.engine.event import Event
from tableside.rules.engine.words import listed
from tableside.ui.canvas import lettering
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.lettering import HANDWRITING, SMALL, Weight
from tableside.ui.canvas.piece import Pieces, Slab, Words, height_of, shifted
from tableside.ui.canvas.pieces.dice import DieFace, Picture, dice_boxes
from tableside.ui.canvas.pieces.headline import headline
from tableside.ui.canvas.theme import Ink

CREDIT = 136
"""The width of "read by the camera", in two lines."""
EARLIER = ((28, "quiet"),) * 3
SO_FAR = ((38, "plain"), (32, "plain"), *((28, "quiet"),) * 6)
"""The size and the ink of each line, from the latest back."""


def _line(event: Event, box: Box, size: int, ink: Ink, most: int) -> Words:
    """At the foot of the box. The group's own words are in their own hand."""
    text = event.text
    font: Weight = False
    if event.kind == "narration":
        text, size, ink, font = f"“{event.text}”", size + 6, "gold", HANDWRITING
    most = min(most, lettering.lines_in(box.h, size))
    return Words(box.cut_bottom(height_of(text, box.w, size, font, most))[0], text, size, ink, font)


def latest_pieces(logged: Sequence[Logged], box: Box, *, in_prose: bool) -> Pieces:
    """The last thing that happened: as the log has it, or as the story does."""
    last = [one.event for one in logged if one.move == logged[-1].move]
    events = [event for event in last if event.kind not in ("note", "heading")]
    if in_prose:
        events = [event for event in events if event.kind != "edit"]
    words = prose_of if in_prose else attrgetter("text")
    said = (words(e) for e in events or ([] if in_prose else last) if e.kind != "heading")
    told = Event(text=" ".join(filter(None, dict.fromkeys(said))))
    latest = next((event for event in events if event.kind == "narration"), told)
    size = 30 if lettering.width(latest.text, 32) <= box.w else SMALL
    if latest.kind == "narration" and lettering.width(latest.text, 32, HANDWRITING) > box.w:
        size -= 6
    return [_line(latest, box, size, "plain", 2)] if latest.text else []


def being_written(text: str, box: Box) -> Pieces:
    """For the TV, which has no field to type in."""
    size = 36 if lettering.width(text, 44, HANDWRITING) <= box.w else 18
    return [_line(Event(text=text, kind="narration"), box, size, "gold", 2)]


def story_pieces(
    story: Sequence[Event], box: Box, sizes: Sequence[tuple[int, Ink]] = EARLIER
) -> Pieces:
    """As many of the last lines as fit, rising from the foot of the box."""
    pieces: Pieces = []
    told = (Event(text=prose, kind=one.kind) for one in story[::-1] if (prose := prose_of(one)))
    for event, (size, ink) in zip(told, sizes, strict=False):
        line = _line(event, box._replace(y=box.bottom - 999, h=999), size, ink, 6)
        if line.box.h > box.h:
            break
        box = box.cut_bottom(line.box.h, size - 18)[1]
        pieces.insert(0, line)
    return pieces


def story_so_far(story: Sequence[Logged], box: Box, font: str) -> Pieces:
    """A panel of the last lines, the latest the biggest. It is no taller than they are."""
    title, inside = box.inset(32, 28).cut_top(64, 14)
    if not (lines := story_pieces([one.event for one in story], inside, SO_FAR)):
        return []
    unused = lines[0].box.y - inside.y
    return [
        Slab(box.cut_bottom(unused)[1], "glass", 24, "rule", 1),
        headline("The story so far", title, font, 52, "gold"),
        *shifted(lines, 0, -unused),
    ]


def offer_words(throw: Throw) -> str:
    dice = listed(throw.dice) if len(throw.dice) <= 5 else f"{len(throw.dice)} dice"
    return f"Use the {dice} lying there?" if throw.lying else f"Use the {dice} just thrown?"


def reading_pieces(throw: Throw, box: Box) -> Pieces:
    """So that a glance can check it. The dice stand next to their picture."""
    pieces = Pieces()
    if throw.picture:
        picture, box = box.cut_right(box.h * 1.3, 8)
        pieces.append(Picture(picture, throw.picture))
    room = box.cut_left(CREDIT, 10)[1]
    cells = dice_boxes(len(throw.dice), room, 56)
    right = max((cell.right for cell in cells), default=0)
    foot = max((cell.bottom for cell in cells), default=0)
    cells = [cell.moved(room.right - right, (room.bottom - foot) / 2) for cell in cells]
    dice = zip(cells, throw.dice, strict=False)
    pieces += [DieFace(cell, die.value, die.sides or 6) for cell, die in dice]
    caption = Box((cells[0].x if cells else room.right) - CREDIT - 10, box.y, CREDIT, box.h)
    return [*pieces, Words(caption, credit_for(throw.source), ink="quiet", align="right")]
