"""The `tableside` command. Each subcommand is imported only when it is run."""

import argparse
import io
import os
import re
import sys
from pathlib import Path

from tableside.rules.registry import GAMES

USAGE = """tableside [CAMPAIGN]
       tableside COMMAND ..."""
FORMATS = {".json": "json", ".md": "markdown", ".html": "html", ".pdf": "pdf"}
ENDINGS = FORMATS | {".markdown": "markdown", ".htm": "html"}
INTERRUPTED = 130


def _version() -> str:
    from importlib.metadata import version

    return f"tableside {version('tableside')}"


def _output(name: str) -> Path | None:
    """None for standard output, whose file a shell may be adding to."""
    return None if name in ("-", "/dev/stdout") else Path(name)


def _parser() -> tuple[argparse.ArgumentParser, set[str]]:
    parser = argparse.ArgumentParser(
        prog="tableside",
        usage=USAGE,
        description="A shared table screen for tabletop RPGs played with real dice. "
        "With no command it opens the app, at CAMPAIGN if one is given.",
    )
    parser.add_argument("--version", action="store_true", help="print the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", prog="tableside")

    opening = commands.add_parser("open", help="open the app; the word can be left out")
    opening.add_argument("campaign", type=Path, nargs="?", metavar="CAMPAIGN")

    demo = commands.add_parser("demo", help="open a ready-made campaign")
    demo.add_argument("game", nargs="?", default="risktaker", type=str.lower, choices=GAMES)
    demo.add_argument("--file", type=Path, metavar="PATH", help="where to keep it")

    export = commands.add_parser("export", help="print or save a campaign")
    export.add_argument("campaign", type=Path, metavar="CAMPAIGN")
    export.add_argument(
        "--format",
        type=str.lower,
        choices=FORMATS.values(),
        help="default: by the ending of FILE, or else json",
    )
    export.add_argument("--output", type=_output, metavar="FILE", help="instead of standard output")
    export.add_argument(
        "--part",
        action="append",
        dest="parts",
        choices=("chronicle", "dice", "sheets", "blank-sheet", "reference", "lines-and-veils"),
        help="what to include; may be repeated (default: chronicle, dice, sheets and reference)",
    )
    export.add_argument("--paper", default="a4", type=str.lower, choices=("a4", "letter"))
    export.add_argument(
        "--secrets",
        action="store_true",
        help="include the GM's secrets, what was left out of the story, and lines and veils",
    )

    pack = commands.add_parser("pack", help="export or check a game's pack")
    verbs = pack.add_subparsers(dest="verb", required=True)
    printing = verbs.add_parser("export", help="print a built-in pack as TOML")
    games = f"{', '.join(GAMES)}, or a variant such as risktaker-rescue"
    printing.add_argument("game", type=str.lower, metavar="GAME", help=games)
    printing.add_argument(
        "--output", type=_output, metavar="FILE", help="instead of standard output"
    )
    verbs.add_parser("check", help="validate a pack file").add_argument("file", type=Path)

    odds = commands.add_parser("odds", help="print the exact odds of a dice formula")
    odds.add_argument("formula", nargs="+", metavar="FORMULA", help='such as 2d6+3 or "6d10>=8"')
    odds.add_argument("--json", action="store_true", help="print each result's chance as JSON")

    read = commands.add_parser("read", help="read the dice in photos and videos")
    read.add_argument("files", nargs="+", metavar="FILE")
    read.add_argument("--json", action="store_true", help="print one JSON object a line")
    read.add_argument("--annotate", type=Path, metavar="DIR", help="save pictures, dice ringed")

    tray = commands.add_parser("tray", help="list serial ports, or print a tray's throws")
    tray.add_argument("port", nargs="?", metavar="PORT", help="a port or any pyserial URL")
    tray.add_argument("--plain", action="store_true", help="the tray prints bare numbers")
    tray.add_argument("--baud", type=int, metavar="N")
    tray.add_argument("--json", action="store_true", help="print one JSON object a line")

    phone = commands.add_parser("phone", help="use a phone as the camera, and print its throws")
    phone.add_argument(
        "--listen", metavar="ADDRESS", help="one of this computer's, or ADDRESS:PORT"
    )
    phone.add_argument("--json", action="store_true", help="print one JSON object a line")

    commands.add_parser("doctor", help="check this computer and say how to cure what is wrong")
    return parser, set(commands.choices)


def _run(args: argparse.Namespace) -> int:
    match args.command:
        case "open":
            from tableside.commands import app

            return app.run(args.campaign)
        case "demo":
            from tableside.commands import app

            return app.run(args.file, demo=args.game)
        case "export":
            from tableside.commands import export

            ending = args.output.suffix.lower() if args.output else ""
            return export.run(
                args.campaign,
                format=args.format or ENDINGS.get(ending, "json"),
                output=args.output,
                parts=args.parts,
                paper=args.paper,
                secrets=args.secrets,
            )
        case "pack":
            from tableside.commands import pack

            if args.verb == "export":
                return pack.export(args.game, args.output)
            return pack.check(args.file)
        case "odds":
            from tableside.commands import odds

            return odds.run(" ".join(args.formula), as_json=args.json)
        case "read":
            from tableside.commands import read

            return read.run(args.files, as_json=args.json, annotate=args.annotate)
        case "tray":
            from tableside.commands import tray

            return tray.run(args.port, plain=args.plain, baud=args.baud, as_json=args.json)
        case "phone":
            from tableside.commands import phone

            return phone.run(args.listen, as_json=args.json)
        case _:
            from tableside.commands import doctor

            return doctor.run()


def _as_a_shell_would(arguments: list[str]) -> list[str]:
    """Windows' shells leave `~` and `*.jpg` to the program."""
    from glob import glob

    expanded = []
    for argument in map(os.path.expanduser, arguments):
        found = glob(argument.replace("[", "[[]")) if "*" in argument else []  # noqa: PTH207
        expanded += sorted(found) or [argument]
    return expanded


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser, commands = _parser()
    if not arguments or arguments[0] not in commands | {"-h", "--help", "--version"}:
        if len(arguments) > 1 and not any(one.startswith("-") for one in arguments[:2]):
            parser.error(
                f"“{arguments[0]}” is not a command. Choose from {', '.join(sorted(commands))}. "
                "A campaign's name needs quotes if it has spaces."
            )
        arguments = ["open", *arguments]
    if arguments[0] == "odds":  # or -d4 would be taken for an option
        arguments = [re.sub(r"^-(?=[\dDd(])", "−", argument) for argument in arguments]
    elif sys.platform == "win32":
        arguments = _as_a_shell_would(arguments)
    sys.stdout = sys.stdout or io.TextIOWrapper(io.BytesIO())  # Windows gives a window none
    args = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    if args.version:
        print(_version())
        return 0
    try:
        return _run(args)
    except KeyboardInterrupt:
        return INTERRUPTED
