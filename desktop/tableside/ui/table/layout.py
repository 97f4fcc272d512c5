"""The whole table: the scene on the left, the question on the right, the players beneath."""

from functools import partial

from tableside.play.snapshot import Snapshot
from tableside.rules.engine.event import Moment
from tableside.rules.engine.prompt import Choose, Listing, Tell, Working
from tableside.rules.engine.props import Handout
from tableside.ui.canvas import lettering
from tableside.ui.canvas.box import Box
from tableside.ui.canvas.piece import Pieces, Slab, Words, height_of
from tableside.ui.canvas.pieces import caps as key_caps
from tableside.ui.canvas.pieces.caps import cap_pieces
from tableside.ui.canvas.theme import seat_ink
from tableside.ui.prompts.body import AnyBody
from tableside.ui.prompts.panel import Framed, foot_pieces, frame
from tableside.ui.table.controls import Controls
from tableside.ui.table.handout import handout_pieces
from tableside.ui.table.middle import middle_pieces
from tableside.ui.table.moments import Honour, moment_pieces
from tableside.ui.table.motion import Motion
from tableside.ui.table.people.panels import Panels, seat_cells, seats_height
from tableside.ui.table.recent import (
    being_written,
    latest_pieces,
    reading_pieces,
    story_pieces,
    story_so_far,
)
from tableside.ui.table.scene.header import header_height, header_pieces
from tableside.ui.table.scene.recap import look_back_pieces

MARGIN = 28
LATEST = 64
"""The strip for the last thing that happened. It is always there, so no message moves things."""


def whole_stage(snapshot: Snapshot, *, on_tv: bool) -> Moment | None:
    """A moment with nothing to ask has the whole screen. On the TV, so has the end of any fight."""
    prompt, moment = snapshot.prompt, snapshot.prompt.moment
    only_tells = isinstance(prompt, Tell) and not prompt.look_back
    ends_a_fight = moment and moment.kind in ("victory", "fall") and isinstance(prompt, Choose)
    return moment if only_tells or (on_tv and ends_a_fight) else None


def _tells_the_story(snapshot: Snapshot, controls: Controls) -> bool:
    return controls.on_tv and snapshot.prompt.resting


def table_pieces(
    snapshot: Snapshot, body: AnyBody, room: Box, motion: Motion, controls: Controls
) -> Pieces:
    view, working = snapshot.view, snapshot.working or Working()
    panels = Panels(body.staging, controls, snapshot.prompt.who, working.target)
    box = room.inset(MARGIN, 0).cut_top(22)[1].cut_bottom(24 if controls.on_tv else 8)[1]
    screen = room if controls.on_tv else room._replace(h=room.h + 48)
    if handout := snapshot.prompt.handout:
        return _handout(handout, snapshot, body, screen, controls)
    height = seats_height(view.panels, screen)
    seats, box = box.cut_bottom(height, 22 if height else 0)
    refusal = snapshot.refusal or body.fault
    if moment := whole_stage(snapshot, on_tv=controls.on_tv):
        pieces, middle = _stage(moment, body, box, refusal, controls), box
    else:
        question, scene = box.cut_right(max(700, box.w * (0.37 if controls.on_tv else 0.395)), 32)
        if _tells_the_story(snapshot, controls):
            framed = Framed(_turn_and_story(snapshot, body, question))
        else:
            framed = frame(body, question, controls.prompt_caps, refusal, snapshot.working)
        header, middle = scene.cut_top(header_height(view, scene), 18)
        pieces = framed.pieces + header_pieces(
            view, header, working.pool_change, body.staging.font, controls.by_hand
        )
        if not controls.on_tv:
            row, middle = middle.cut_bottom(key_caps.HEIGHT - 8)
            pieces += cap_pieces(controls.game_caps, row._replace(h=key_caps.HEIGHT))
        strip, middle = middle.cut_bottom(LATEST, 8)
        pieces += _scene(snapshot, middle, strip, framed.reference, framed.hint, panels)
    awards = {award.who: award for award in snapshot.honours}
    cells = seat_cells(len(view.panels), seats)
    air = panels.air(view.panels, cells[0])
    for cell, panel in zip(cells, view.panels, strict=False):
        if awards:
            pieces.append(
                Honour(cell, body.staging.cast[panel.id], awards.get(panel.id), body.staging.font)
            )
        else:
            pieces += panels.pieces(panel, cell, air=air)
    return pieces + motion.over(snapshot, pieces, room, middle, body.staging)


def _turn_and_story(snapshot: Snapshot, body: AnyBody, box: Box) -> Pieces:
    turn = frame(body, box, [], "", snapshot.working).pieces if snapshot.prompt.who else []
    if turn:
        box = box.cut_top(turn[0].box.h, 18)[1]
    return turn + story_so_far(snapshot.story, box, body.staging.font)


def _scene(
    snapshot: Snapshot, box: Box, strip: Box, reference: Listing | None, hint: str, panels: Panels
) -> Pieces:
    prompt, staging, controls = snapshot.prompt, panels.staging, panels.controls
    if snapshot.look_back:
        ink = "token" if snapshot.view.pools else seat_ink(0)  # red would say that more is worse
        ending = prompt.look_back == "this session"
        pieces = look_back_pieces(snapshot.look_back, box, ink, staging.font, ending=ending)
    elif prompt.moment:
        pieces = moment_pieces(prompt.moment, box, staging)
    else:
        pieces = middle_pieces(snapshot, box, reference, panels)
    taken = max((piece.box.bottom for piece in pieces), default=box.y)
    if snapshot.reading:
        reading, strip = strip.cut_right(min(strip.w * 0.55, 440), 20)
        pieces += reading_pieces(snapshot.reading, reading)
    said, ink = controls.notice if controls.notice[0] else (hint, "plain")
    lines = height_of(said, strip.w, 24, most=lettering.lines_in(strip.h, 24))
    last: Pieces = [Words(strip.cut_bottom(lines)[0], said, 24, ink)] if said else []
    if _tells_the_story(snapshot, controls):
        return pieces + last
    if controls.on_tv and prompt.invites and snapshot.draft.text:
        return pieces + being_written(snapshot.draft.text, strip)
    if isinstance(prompt, Tell) and prompt.passage:  # which is the latest, too
        return pieces + last
    last = last or latest_pieces(snapshot.latest, strip, in_prose=controls.on_tv)
    if snapshot.look_back or prompt.moment:
        return pieces + last
    last_move = snapshot.latest[-1].move if snapshot.latest else None
    earlier = [one.event for one in snapshot.story if one.move != last_move]
    if prompt.who or not prompt.resting:  # in mid-action only the group's own words linger
        earlier = [event for event in earlier if event.kind == "narration"][-1:]
    foot = last[0].box.y - 8 if last else strip.bottom
    return pieces + story_pieces(earlier, Box(box.x, taken + 20, strip.w, foot - taken - 20)) + last


def _handout(
    handout: Handout, snapshot: Snapshot, body: AnyBody, screen: Box, controls: Controls
) -> Pieces:
    """It is as big on the TV as here, so that their pages hold the same words."""
    foot, box = screen.inset(2 * MARGIN, 0).cut_top(16)[1].cut_bottom(2 * key_caps.HEIGHT + 8, 12)
    if controls.on_tv:
        box = box.moved(0, key_caps.HEIGHT - 12) if handout.text else screen.inset(MARGIN, 20)
    pieces, pages = handout_pieces(handout, box, body.staging, body.draft.page)
    if controls.on_tv:
        return pieces
    turn = [key_caps.Cap("→", "Next page", partial(body.press, "Right"))] * (pages > 1)
    keys = cap_pieces([*controls.prompt_caps, *turn], foot._replace(h=key_caps.HEIGHT))
    rest = foot._replace(h=key_caps.HEIGHT).cut_left(keys[-1].box.right - foot.x, 30)[1]
    said, ink = (snapshot.refusal, "bad") if snapshot.refusal else controls.notice
    return [*pieces, *keys, Words(rest, said, 24, ink, align="right")]


def _stage(moment: Moment, body: AnyBody, box: Box, refusal: str, controls: Controls) -> Pieces:
    column = box.centred(min(box.w, 1240), box.h)
    buttons = [
        key_caps.Cap(body.key_for(a.key), a.label, partial(body.side_action, a.id))
        for a in body.prompt.side_actions
        if a.detail and body.answering
    ]
    caps, prompt = controls.prompt_caps + buttons, body.prompt
    told = prompt.rows if isinstance(prompt, Tell) else ()
    if not (prompt.invites or told or body.note or refusal or controls.notice[0]):
        keys = sum(key_caps.cap_width(cap) + key_caps.GAP for cap in caps)
        column = column.centred(min(column.w, keys + 28), column.h)
    foot, above = foot_pieces(body, column.inset(24, 12), caps, refusal)
    rows = " · ".join(f"{row.label}: {row.detail}" if row.detail else row.label for row in told)
    if controls.on_tv and body.draft.text:
        moment = moment.but(text=f"“{body.draft.text}”")
    if controls.on_tv and body.prompt.note:  # which says the same without the bookkeeping
        rows = ""
    widest = column.w * bool(foot)
    for text, ink in ((controls.notice[0], "gold"), (rows, "quiet"), (body.note, "plain")):
        if height := height_of(text, above.w, 26, most=2):
            line, above = above.cut_bottom(height, 6)
            line = line.centred(min(line.w, lettering.width(text, 26) + 2), height)
            foot.insert(0, Words(line, text, 26, ink, align="centre"))
            widest = max(widest, line.w + 48)
    if foot:
        slab = Box(column.x, above.bottom - 6, column.w, box.bottom - above.bottom + 6)
        foot.insert(0, Slab(slab.centred(widest, slab.h), "glass", 20, name=body.prompt.title))
        box = box.cut_bottom(slab.h, 14)[1]
    return moment_pieces(moment, box, body.staging) + foot
