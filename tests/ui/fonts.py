"""On Windows the offscreen platform has only the app's fonts, and a bare Linux has few more."""

from PySide6.QtGui import QFontDatabase, QTextLayout


def can_draw(text):
    """Whether some font has each of its characters."""
    layout = QTextLayout(text)
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    missing = any(0 in run.glyphIndexes() for run in layout.glyphRuns())
    return bool(QFontDatabase.families()) and not missing
