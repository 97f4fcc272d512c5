"""What a screen reader is to say: what has just happened, and what is asked now."""

from tableside.rules.event import Audience
from tableside.ui.evening import VEILED, Evening


def news(evening: Evening, audience: Audience) -> str:
    query, prompt = evening.intake.query, evening.campaign.prompt
    if evening.is_veiled(audience):
        return f"{evening.notice} {VEILED.title}. {VEILED.note}".strip()
    if said := evening.refusal or evening.notice or (query and query.why):
        return said
    happened = (event.text for event in evening.events if audience == "gm" or not event.secret)
    working = (prompt.working.headline, *prompt.working.lines) if prompt.working else ()
    parts = filter(None, (*happened, prompt.title, prompt.note, *working))
    return " ".join(part if part[-1] in ".?!…" else f"{part}." for part in parts)
