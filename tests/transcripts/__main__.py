"""Rewrites every transcript from its moves. Read the diff before you commit it."""

from tests.transcripts.replay import TRANSCRIPTS, replayed

for path in TRANSCRIPTS:
    path.write_text("".join(f"{line}\n" for line in replayed(path)), "utf-8", newline="\n")
