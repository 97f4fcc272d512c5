"""Keeping tests and benchmarks out of the real data folder."""


def moved_to(home):
    """The variables by which platformdirs is told, on Linux and macOS and on Windows."""
    return dict.fromkeys(("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(home))
