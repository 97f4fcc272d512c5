"""Transcripts of everything above the rules. A move is a line of Python. It gives its value or its
error, and then whatever has changed in what is being watched."""

import os
import random
import re
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

from tableside.campaign.errors import CampaignError
from tableside.campaign.file import campaign
from tableside.phones.host import SentAway
from tableside.rules.engine.refusal import Refusal
from tests.data_folder import moved_to
from tests.flushing import without_flush
from tests.transcripts.described import inline

BY_CHANCE = "|".join(
    (
        r"(?<![.\w])[0-9a-f]{16,}\b",  # hashes and handles
        r"\b[0-9a-f]{8}(?=\.\d)|(?<=own-)[0-9a-f]{6}",  # ids
        r"(?<=base64,)[\w+/=]+",
    )
)


class CallScript(ExitStack):
    def __init__(self, words):
        """`words` is a class, whose public members are the names that moves can use."""
        super().__init__()
        self.folder = Path(self.enter_context(TemporaryDirectory())).resolve()
        dice = random.Random(0)
        seeded = SimpleNamespace(SystemRandom=lambda: dice)
        self.enter_context(patch.object(campaign, "random", seeded))
        self.enter_context(patch.dict(os.environ, moved_to(self.folder)))
        self.enter_context(without_flush())
        self.watched, self._seen = dict, {}
        """Gives what to report the changes of, by name."""
        own = words(self)
        self.names = {name: getattr(own, name) for name in dir(own) if not name.startswith("_")}

    def watch(self, watched):
        self.watched, self._seen = watched, {}

    def follow(self, move):
        try:
            said = self._value_of(move)
        except (Refusal, CampaignError, SentAway) as error:
            said = f"{type(error).__name__}: {error}".splitlines()
        return [self._same_every_time(line) for line in (*said, *self.changes())]

    def changes(self):
        before, self._seen = self._seen, {key: inline(v) for key, v in self.watched().items()}
        blank = ("None", "False", "''", "[]", "{}")
        return [
            f"{key}: {now}"
            for key in before | self._seen
            if (now := self._seen.get(key, "None")) != before.get(key)
            and (before.get(key, "None") not in blank or now not in blank)
        ]

    def _value_of(self, move):
        if re.match(r"[\w.]+ = ", move):
            exec(move, self.names)
            return []
        match value := eval(move, self.names):
            case None:
                return []
            case str():
                return value.splitlines()
        return [f"= {inline(value)}"]

    def _same_every_time(self, line):
        line = line.replace(f"{self.folder}{os.sep}", "")
        return re.sub(BY_CHANCE, "…", line)
