"""A thousand rendered throws, among hands that gather, place and turn dice.

Each sitting has its own table, camera, lamp, hands and dice. It is filmed to a video file, which
is then watched as `tableside read` would, but with the dice that the game asks for. Every other
sitting has numbered dice.

A sitting starts cold, without the practice throw that set-up asks for, and is far shorter than an
evening. So the share is also given without each sitting's first throw. The goal is for all of them.
"""

import argparse
import pickle
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tableside.dice.camera.reader import Reader
from tests.dice.camera.sittings import Sitting, verdicts, watched

THROWS, IN_A_SITTING = 1000, 10
LEAST_HANDS_FREE = 0.97


def filmed(seed, folder, scale):
    film = folder / f"{seed}-{360 * scale}p.avi"
    script = film.with_suffix(".pickle")
    if not script.exists():
        acts = Sitting(seed, film, polyhedral=bool(seed % 2), scale=scale).play(IN_A_SITTING)
        script.write_bytes(pickle.dumps(acts))
    return film, pickle.loads(script.read_bytes())


def run(seeds, films, scale):
    reader, throws, tricks = Reader(), {"pipped": Counter(), "numbered": Counter()}, Counter()
    firsts = Counter()
    for seed in seeds:
        dice = "numbered" if seed % 2 else "pipped"
        with TemporaryDirectory() as folder:
            film, acts = filmed(seed, films or Path(folder), scale)
            found = verdicts(acts, watched(film, acts, reader))
        for act, verdict, landing in found:
            (throws[dice] if act.name == "throw" else tricks)[verdict] += 1
            if verdict == "wrong" or (act.name == "throw" and verdict != "taken"):
                read = landing and f"{landing.time:.2f} s {landing.reading.faces} {landing.doubt}"
                print(f"  {act.name} {act.dice} at {act.start:.1f} s, {verdict}: {read}")
        mine = Counter(verdict for act, verdict, _ in found if act.name == "throw")
        firsts[next(verdict for act, verdict, _ in found if act.name == "throw")] += 1
        print(f"Sitting {seed}, {dice}: {dict(mine)}", flush=True)
    return throws, firsts, tricks


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("throws", type=int, nargs="?", default=THROWS)
    parser.add_argument("--first", type=int, default=0, help="the first sitting's seed")
    parser.add_argument("--scale", type=int, default=1, help="1 films in 640×360, 2 in 1280×720")
    parser.add_argument("--films", type=Path, help="a folder that keeps them for the next run")
    parser.add_argument("--film-only", action="store_true", help="fill that folder, watch nothing")
    args = parser.parse_args()
    seeds = range(args.first, args.first + args.throws // IN_A_SITTING)
    if args.film_only and not args.films:
        parser.error("--film-only needs --films")
    if args.films:
        args.films.mkdir(parents=True, exist_ok=True)
    if args.film_only:
        for seed in seeds:
            filmed(seed, args.films, args.scale)
        return 0
    throws, firsts, tricks = run(seeds, args.films, args.scale)
    both = throws["pipped"] + throws["numbered"]
    for name, counts in {**throws, "after the first": both - firsts, "all": both}.items():
        share = counts["taken"] / max(1, counts.total())
        print(f"{counts.total()} throws, {name}: {share:.1%} hands-free, {dict(counts)}")
    wrong = both["wrong"] + tricks["wrong"]
    print(f"{tricks.total()} other acts: {dict(tricks)}")
    print(f"Wrong sure throws: {wrong} (none allowed; at least {LEAST_HANDS_FREE:.0%} hands-free)")
    return int(wrong > 0 or both["taken"] < LEAST_HANDS_FREE * both.total())


if __name__ == "__main__":
    sys.exit(main())
