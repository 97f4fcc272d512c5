"""The fonts that ship."""

PLAIN = "Inter"
FILES = {
    PLAIN: ("Inter-Regular.otf", "Inter-Bold.otf"),
    "Literata": ("Literata-Regular.ttf", "Literata-Italic.ttf"),
    **{
        name: (f"{name}.ttf",) for name in ("Bangers", "Caveat", "Cinzel", "Grandstander", "Grenze")
    },
}
"""By family. All but the first two have a single, heavy weight: bold would only smear it."""


def family(name: str) -> str:
    """In any capitals. One that does not ship gives the plain one."""
    return next((one for one in FILES if one.lower() == name.lower()), PLAIN)
