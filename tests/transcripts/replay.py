"""A transcript is a text file of moves, each on a line that begins `> `, and of what they gave."""

from contextlib import nullcontext
from pathlib import Path

from tests.transcripts.call_script import CallScript
from tests.transcripts.desk import Desk
from tests.transcripts.game_script import GameScript, NotOnOffer
from tests.transcripts.room import Room

HERE = Path(__file__).parent
SCRIPTS = {
    "games": lambda name: nullcontext(GameScript(name)),
    "play": lambda _: CallScript(Room),
    "files": lambda _: CallScript(Desk),
}
"""Who follows the moves, by the transcript's folder."""
TRANSCRIPTS = [path for folder in SCRIPTS for path in sorted(HERE.glob(f"{folder}/*.txt"))]


def replayed(path):
    """Its lines as they come out today. Moves, and notes that begin `# `, are kept as they are.
    A move that is no longer on offer is left out, with those that depended on it."""
    with SCRIPTS[path.parent.name](path.stem) as script:
        yield from _followed(script, path)


def _followed(script, path):
    lost = False
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if line.startswith("# "):
            yield line
        elif line.startswith(("> start", "> back to") if lost else "> "):
            try:
                said, lost = script.follow(line[2:]), False
            except NotOnOffer:
                print(f"{path}:{number} is no longer on offer: {line}")
                lost = True
            except Exception as error:
                error.add_note(f"At {path}:{number}: {line}")
                raise
            else:
                yield from (line, *(f"  {one}".rstrip() for one in said))
