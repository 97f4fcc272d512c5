"""On Windows the offscreen platform has only the app's fonts, and a bare Linux has few more."""

from PySide6.QtGui import QTextLayout


def can_draw(text):
    """Whether some font has each of its characters."""
    layout = QTextLayout(text)
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    runs = layout.glyphRuns()
    return bool(runs) and not any(0 in run.glyphIndexes() for run in runs)
