"""A transcript is a text file of moves, each on a line that begins `> `, and of what they gave."""

from pathlib import Path

from tests.transcripts.game_script import GameScript, NotOnOffer

HERE = Path(__file__).parent
SCRIPTS = {"games": GameScript}
"""Who follows the moves, by the transcript's folder."""
TRANSCRIPTS = [path for folder in SCRIPTS for path in sorted(HERE.glob(f"{folder}/*.txt"))]


def replayed(path):
    """Its lines as they come out today. Moves, and notes that begin `# `, are kept as they are.
    A move that is no longer on offer is left out, with those that depended on it."""
    script, lost = SCRIPTS[path.parent.name](path.stem), False
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if line.startswith("# "):
            yield line
        elif line.startswith(("> start", "> back to") if lost else "> "):
            try:
                said, lost = script.follow(line[2:]), False
            except NotOnOffer:
                print(f"{path}:{number} is no longer on offer: {line}")
                lost = True
            else:
                yield from (line, *(f"  {one}".rstrip() for one in said))
