"""Would the tests notice? Breaks the source in small ways, one at a time and only in memory.

    uv run --group mutants python -m tests.mutants [--seed N] [--count N] [PATH ...] [--only N ...]

The first run on a source notes which tests reach each line. Each change is then tried in a fork
of this process, so Windows cannot run it, and a process that a test starts never sees the change.
"""

import argparse
import difflib
import gc
import hashlib
import importlib
import json
import os
import pkgutil
import resource
import signal
import time
import traceback
from collections import Counter, defaultdict
from pathlib import Path
from types import CodeType, FunctionType

import coverage
import pytest

import tableside
from tests.mutants.sample import PARTS, files, sample

HUNG_SECONDS = 300


def forked(job, *arguments):
    """The job's exit status."""
    if not (child := os.fork()):
        status = 99
        try:
            status = job(*arguments)
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(status)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def live_functions():
    """Of the whole app, by file and first line."""
    for module in pkgutil.walk_packages(tableside.__path__, "tableside."):
        if not module.name.endswith("__main__"):
            importlib.import_module(module.name)
    gc.unfreeze()  # or they are not listed
    functions = defaultdict(list)
    for one in gc.get_objects():
        if type(one) is FunctionType:
            functions[one.__code__.co_filename, one.__code__.co_firstlineno].append(one)
    return functions


def code_at(code, line):
    """The outermost function that starts there."""
    inner = [one for one in code.co_consts if isinstance(one, CodeType)]
    found = (one if one.co_firstlineno == line else code_at(one, line) for one in inner)
    return next(filter(None, found), None)


class Trial:
    """A pytest plugin that takes over once the tests are collected."""

    def __init__(self, options):
        self.options, self.failed = options, False
        self.paths = [path.resolve() for part in PARTS for path in files(part)]
        digest = hashlib.sha256(b"".join(path.read_bytes() for path in self.paths)).hexdigest()
        folder = Path("build/mutants", digest[:12])
        folder.mkdir(parents=True, exist_ok=True)
        self.reach, self.timings, self.last = (folder / n for n in ("reach", "seconds", "last"))

    @property
    def seconds(self):
        """The CPU time of each test that was noted, or None if it failed with nothing changed."""
        return json.loads(self.timings.read_text()) if self.timings.exists() else {}

    def pytest_runtest_logreport(self, report):
        self.failed |= report.failed

    def passes(self, test, following):
        self.failed = False
        test.config.hook.pytest_runtest_protocol(item=test, nextitem=following)
        return not self.failed

    def note_reach(self, tests):
        noted, seconds = coverage.Coverage(self.reach, include=map(str, self.paths)), self.seconds
        noted.load()
        with noted.collect():
            for test, following in zip(tests, [*tests[1:], None], strict=True):
                noted.switch_context(test.nodeid)
                began, passed = time.process_time(), self.passes(test, following)
                seconds[test.nodeid] = time.process_time() - began if passed else None
        noted.save()
        self.timings.write_text(json.dumps(seconds))
        return 0

    def reaching(self, mutant, tests):
        """The transcripts, which notice most. Then as many others as fit the time: the quickest
        first, with each file of tests given its turn."""
        noted, seconds = coverage.CoverageData(self.reach), self.seconds
        noted.read()
        by_line = noted.contexts_by_lineno(str(mutant.path.resolve()))
        names = {name for line in mutant.lines for name in by_line.get(line, ())}
        found = [test for test in tests if test.nodeid in names and seconds[test.nodeid]]
        found.sort(key=lambda test: seconds[test.nodeid])
        chosen = [test for test in found if test.path.name == "test_transcripts.py"]
        spent, turn = Counter(), {}
        for test in found:
            turn[test] = spent[test.path] = spent[test.path] + seconds[test.nodeid]
        left = self.options.seconds
        for test in sorted(found, key=turn.get):
            if left > 0 and test not in chosen:
                chosen.append(test)
                left -= seconds[test.nodeid]
        return chosen, len(found)

    def attempt(self, mutant, functions, tests):
        signal.alarm(HUNG_SECONDS)
        resource.setrlimit(resource.RLIMIT_CPU, (3 * self.options.seconds + 60,) * 2)
        resource.setrlimit(resource.RLIMIT_DATA, (6 * 2**30,) * 2)
        [function] = functions
        module = compile(mutant.source, function.__code__.co_filename, "exec")
        function.__code__ = code_at(module, mutant.function)
        for test, following in zip(tests, [*tests[1:], None], strict=True):
            self.last.write_text(test.nodeid)
            if not self.passes(test, following):
                return 1
        return 0

    def pytest_runtestloop(self, session):
        functions = live_functions()
        seconds = self.seconds
        if unknown := [test for test in session.items if test.nodeid not in seconds]:
            assert forked(self.note_reach, unknown) == 0
        tried, caught = Counter(), Counter()
        mutants = sample(self.options.seed, self.options.count)
        gc.freeze()
        for number, mutant in enumerate(mutants):
            if self.options.only and number not in self.options.only:
                continue
            held_by = functions[str(mutant.path.resolve()), mutant.function]
            tests, of = self.reaching(mutant, session.items)
            status = forked(self.attempt, mutant, held_by, tests) if tests else 0
            assert status != 99, f"change {number} could not be made"
            tried[mutant.part] += 1
            caught[mutant.part] += status != 0
            print(f"\n#{number} {mutant.path}:{mutant.lines.start} {mutant.kind}", end=": ")
            if status:
                print("caught by" if status == 1 else "hung or crashed", self.last.read_text())
            else:
                print(f"SURVIVED {len(tests)} of the {of} tests that reach it")
                before, after = mutant.path.read_text().splitlines(), mutant.source.splitlines()
                print(*list(difflib.unified_diff(before, after, n=0))[3:], sep="\n")
            print(end="", flush=True)
        for part in tried:
            print(f"{part}: {caught[part]} of {tried[part]} caught")
        print(f"In all: {caught.total()} of {tried.total()} caught")
        return True


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=320)
    parser.add_argument("--only", type=int, nargs="+", help="the numbers of the changes to try")
    parser.add_argument("--seconds", type=int, default=20, help="of tests for each change")
    options, for_pytest = parser.parse_known_args()
    quiet = ["-p", "no:cacheprovider", "-o", "console_output_style=classic", "--tb=no", "-qq"]
    raise SystemExit(pytest.main([*quiet, *for_pytest], plugins=[Trial(options)]))
