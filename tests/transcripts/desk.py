"""The words of the transcripts in `files`: exports, packs and adventures."""

import io
import json
import re
import shutil
import zipfile
from itertools import count

from tableside.campaign.exports.booklet import PARTS
from tableside.campaign.exports.text import as_text
from tableside.campaign.file.campaign import read_campaign
from tableside.campaign.packs.builtin import builtin_pack, shipped_packs
from tableside.campaign.packs.draft import PackDraft
from tableside.campaign.packs.files import read_pack
from tableside.campaign.preparation.adventure_file import SCRIPT, read_adventure
from tableside.campaign.story.honours import latest_awards
from tableside.campaign.story.luck import Throws
from tableside.campaign.story.recap import look_back
from tableside.rules.registry import load_game
from tests.campaign.write_fixtures import FIXTURES
from tests.transcripts.described import inline, without_blanks


class Desk:
    ALL, Throws = tuple(PARTS), Throws

    def __init__(self, script):
        self._script, self._files = script, count()

    # Exports

    def open(self, fixture):
        copy = self._script.folder / f"{next(self._files)}.tableside"
        self._journal = read_campaign(shutil.copy(FIXTURES / f"{fixture}.tableside", copy))
        self._script.callback(self._journal.db.close)

    def export(self, format, *parts, audience="table", paper="a4"):
        """Without blank lines, the style sheet, or any line that has come before."""
        text = as_text(self._journal, format, parts, paper, audience)
        text = re.sub(
            r"(?s)(margin: 18mm }\n).*?(\n@font-face|\n\.image|\n</style>)", r"\1…\2", text
        )
        return "\n".join(dict.fromkeys(filter(None, text.splitlines())))

    def data(self, *path, parts=(), audience="table"):
        part = json.loads(as_text(self._journal, "json", parts, "a4", audience))
        for key in path:
            part = part[key]
        return without_blanks(part)

    def recap(self, session, audience="table"):
        seen = look_back(self._journal, session, audience)
        return "\n".join([seen.title, *seen.lines, inline(seen.curve)])

    def honours(self, of):
        return latest_awards(self._journal, self._journal.state(self._journal.head).table, of)

    # Packs

    def pack(self, name, old="", new="", *, game=None, encoding="utf-8", size=0):
        """Reads one that ships, with the first `old` in it changed, and padded to `size`."""
        text = shipped_packs()[name].read_text("utf-8")
        assert old in text
        path = self._script.folder / "my.toml"
        path.write_bytes(text.replace(old, new, 1).encode(encoding).ljust(size))
        return read_pack(path, game and load_game(game)).title

    def edit(self, game):
        self._script.names["it"] = PackDraft(builtin_pack(load_game(game)))

    def outline(self, place=()):
        """What the editor shows, with the first entry of each list, and a new one after it."""
        draft, lines = self._script.names["it"], []
        for inner in draft.inside(place):
            shape = draft.shape.at(inner)
            kinds = [name for name in ("nests", "ticks") if getattr(shape, name)]
            own = inline(type(shape)(**vars(shape) | {"fields": {}, "items": (), "note": ""}))
            lines.append(" ".join([f"{'  ' * len(place)}{draft.label(inner)}", own, *kinds]))
            if shape.nests and inner[0] not in ("style", "honours"):
                lines += self.outline(inner).splitlines()
            if isinstance(inner[-1], int):
                added = draft.add(place, 0)
                lines.append(f"{'  ' * len(place)}+ {inline(without_blanks(draft.at(added)))}")
                draft.remove(added)
            if isinstance(inner[-1], int) or draft.shape.at(place).kind == "table":
                break
        return "\n".join(lines)

    # Adventures

    def adventure(self, script=None, /, members=None, **fields):
        """Reads one for RISE. `script` is its whole text; or `fields` change the least there is."""
        least = {"format": 1, "game": "rise", "title": "A", "scenes": [{"title": "One"}]}
        with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(SCRIPT, script or json.dumps(least | fields))
            for name, content in (members or {}).items():
                archive.writestr(name, content)
        (path := self._script.folder / "my.adventure").write_bytes(file.getvalue())
        read = read_adventure(path, load_game("rise"))
        return read.title, len(read.scenes), len(read.pictures)
