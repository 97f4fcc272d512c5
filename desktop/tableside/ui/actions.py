"""What the app can do in any game. The palette and the key reference are made from this list."""

from collections.abc import Callable
from dataclasses import dataclass

from tableside.dice.registry import kinds
from tableside.play.keys import Key
from tableside.rules.engine.prompt import Listing, Row
from tableside.ui.canvas.keys import shown_as

PAUSE = "Alt+P"
DROP = "Ctrl+D"
MUTE = "Ctrl+M"
PEEK = "F3"
PROPS = "Ctrl+T"
PASTE = "Ctrl+V"
FREE_ROLL = "Ctrl+R"
PREPARE, LIBRARY, NEXT_SCENE, NEXT_HANDOUT = "Ctrl+E", "Ctrl+B", "F5", "F6"

Do = Callable[..., object]
"""Carries out the action with this id. A few take an argument after it."""


@dataclass(frozen=True)
class Action:
    id: str
    label: str
    keys: tuple[Key, ...] = ()
    words: str = ""
    """What else people type in the palette to find it."""
    in_play: bool = True
    """It needs an open campaign."""


def set_up_id(kind: str) -> str:
    return f"set_up_{kind}"


CAMPAIGN_ACTIONS = (
    Action("prepare", "Prepare scenes; load or save an adventure", (PREPARE,), "plan, gm, prep"),
    Action(
        "export", "Export or print: chronicle, sheets, rules", ("Ctrl+P",), "pdf save share book"
    ),
    Action(
        "edit_pack", "Edit the pack: wording, mechanics, variants, import", (), "house rules reword"
    ),
    Action("copy_characters", "Copy characters from another campaign", (), "import heroes bring"),
    Action("save_copy", "Save a copy of the campaign…", (), "save, backup back up duplicate"),
    Action("close_campaign", "Close the campaign", ("Ctrl+W",), "switch new start"),
)
ACTIONS = (
    Action("undo", "Undo", ("Ctrl+Z",), "take back mistake oops rewind"),
    Action("redo", "Redo", ("Ctrl+Shift+Z", "Ctrl+Y")),
    Action("free_roll", "Roll any dice", (FREE_ROLL,), "free roll, formula, odds, d20, d6"),
    Action("secret_roll", "Roll any dice in secret", ("Ctrl+Shift+R",), "free roll, hidden, gm"),
    Action("narrate", "Write narration", ("N", "Alt+N"), "note tell narrate describe"),
    Action("sheets", "Sheets", ("V", "Alt+V"), "character hero stats edit change rename"),
    Action(
        "story",
        "The story and the log",
        ("J", "Alt+J"),
        "reword rewrite edit text journal history chronicle recap search reorder",
    ),
    Action(
        "looks",
        "Faces and the backdrop",
        ("Ctrl+L",),
        "change portrait picture photo image emblem icon avatar background scenery look",
    ),
    Action("props", "Props: clocks, counters, timers, handouts, notes", (PROPS,), "things lay"),
    Action("picture_handout", "Show a picture as a handout…", (), "map, image photo file"),
    Action("paste_picture", "Paste a picture", (PASTE,), "photo image portrait"),
    Action("next_scene", "Put the next prepared scene on the table", (NEXT_SCENE,), "next scene"),
    Action("next_handout", "Show this scene's next handout", (NEXT_HANDOUT,), "prepared"),
    Action("library", "Bring in from the library", (LIBRARY,), "bestiary foes monsters troubles"),
    Action("pause", "Pause", (PAUSE, "P", "F8", "Pause"), "stop break safety x-card x card"),
    Action("abandon", "Abandon this action", (), "cancel give up never mind abort"),
    Action("drop_waiting", "Drop the action that is waiting", (DROP,), "cancel"),
    Action("help", "Rules for this step, and keys", ("F1",), "help shortcuts how manual", False),
    Action("palette", "Find any command", ("Ctrl+K",), in_play=False),
    Action("settings", "Settings and dice", ("F2",), "options preferences", False),
    *(
        Action(set_up_id(id), kind.set_up, (), f"device, {kind.words}", False)
        for id, kind in kinds().items()
    ),
    Action("type_only", "Typed dice only: no camera or tray", (), "keyboard disconnect off", False),
    Action("keep_misread", "Save the misread picture", ("Ctrl+S",)),
    Action("phones", "Phones", ("F4",), "qr code scan join seat mobile wifi gm screen", False),
    Action("tv", "TV window", (), "second screen monitor projector display television", False),
    Action("full_screen", "Full screen", ("F11",), "fullscreen maximise maximize", False),
    Action("bigger_text", "Text size: bigger", ("Ctrl++", "Ctrl+="), "font zoom in larger", False),
    Action("smaller_text", "Text size: smaller", ("Ctrl+-",), "font zoom out", False),
    Action("theme", "Light or dark theme", (), "colours colors night mode", False),
    Action("motion", "Reduced motion on or off", (), "animation", False),
    Action("mute", "Sound on or off", (MUTE,), "mute unmute silence audio", False),
    Action("louder", "Sound: louder", (), "volume up", False),
    Action("quieter", "Sound: quieter", (), "volume down softer", False),
    *CAMPAIGN_ACTIONS,
    Action(
        "locate", "Where this campaign is kept", (), "delete the file, remove, move folder path"
    ),
    Action("open", "Open a campaign file…", ("Ctrl+O",), "load", False),
    Action("quit", "Quit", ("Ctrl+Q",), "exit", False),
)

ANSWERING = (
    ("Pick or tick an option", "1…9", "0"),
    ("Move through a list; pick", "↑ ↓", "Space"),
    ("Next page of a long list", "→", "PgDn", "pad +"),
    ("Confirm", "Enter"),
    ("Go back one answer", "Esc", "pad −"),
    ("Type the dice", "35", "3 5", "3,5", "3+5"),
    ("Fudge dice", "+0−+"),
    ("Type only the total", "=12", "+12", "8+4"),
    ("Type a number or a sum", "11", "8+3"),
    ("Add to a count, take away, set it", "+5", "−7", "=−2"),
    ("Correct the last dice", "Backspace"),
    ("Let the app roll", "R"),
    ("Use dice that were thrown early", "U"),
    ("Next roller in a group", "↑ ↓", "pad *"),
    ("S and T on a number pad", "pad /", "pad *"),
    ("A command, while typing words", "Alt+its key"),
    ("Undo your edits to a note", "Alt+Z"),
    ("Peek at the GM's secrets (hold)", PEEK),
)
BY_HAND = (
    ("Add or remove a Threat token", "+", "−"),
    ("Select a number or card", "Tab", "or click"),
    ("Select another; jump to a seat", "arrows", "Tab; 1…8"),
    ("More, less, change, remove", "+", "−", "Enter", "Del"),
    ("Roll the selected kept roll", "R"),
)


def action_for(key: Key) -> Action | None:
    return next((action for action in ACTIONS if key in action.keys), None)


def key_reference() -> tuple[Listing, ...]:
    def row(label: str, *keys: Key) -> Row:
        return Row(label, ", ".join(map(shown_as, keys)))

    def worth_listing(action: Action) -> list[Key]:
        return [key for key in action.keys if key == PAUSE or not key.startswith("Alt+")]

    anywhere = (row(action.label, *worth_listing(action)) for action in ACTIONS if action.keys)
    return (
        Listing("Answering", tuple(row(*line) for line in ANSWERING)),
        Listing("By hand", tuple(row(*line) for line in BY_HAND)),
        Listing("Anywhere", tuple(anywhere)),
    )
