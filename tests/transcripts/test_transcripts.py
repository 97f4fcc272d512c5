from contextlib import closing
from itertools import zip_longest

import pytest

from tests.transcripts.replay import TRANSCRIPTS, replayed

REWRITE = "If that is meant, run `uv run python -m tests.transcripts` and read the diff."


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_play_goes_as_its_transcript_says(path):
    written = path.read_text("utf-8").splitlines()
    with closing(replayed(path)) as lines:
        for number, (now, then) in enumerate(zip_longest(lines, written), 1):
            assert now == then, f"{path}:{number} has changed. {REWRITE}"
