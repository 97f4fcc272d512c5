"""Rewrites the transcripts from their moves: those named, or else all. Read the diff."""

import sys
from pathlib import Path

from tests.transcripts.replay import TRANSCRIPTS, replayed

for path in [*map(Path, sys.argv[1:])] or TRANSCRIPTS:
    path.write_text("".join(f"{line}\n" for line in replayed(path)), "utf-8", newline="\n")
