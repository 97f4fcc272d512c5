"""The command itself, on a computer with no desktop."""

import errno
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tableside.causes import cause_of
from tableside.cli import _as_a_shell_would, main
from tests.campaign.campaigns import demo, in_process, tableside

COMMANDS = ("open", "demo", "export", "pack", "odds", "read", "tray", "doctor")

pytestmark = pytest.mark.usefixtures("no_desktop")


def test_help_lists_every_command_even_where_qt_cannot_load(spoil):
    spoil("libEGL.so.1")
    done = tableside("--help")
    assert (done.returncode, done.stderr) == (0, "")
    assert set(COMMANDS) <= {line.split()[0] for line in done.stdout.splitlines() if line}


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(command, capsys):
    with pytest.raises(SystemExit) as ended:
        main([command, "--help"])
    assert ended.value.code == 0
    assert capsys.readouterr().out.startswith(f"usage: tableside {command}")


def test_the_version_is_that_of_the_project():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    done = tableside("--version")
    assert (done.returncode, done.stdout) == (0, f"tableside {project['project']['version']}\n")


def test_the_version_loads_neither_qt_nor_opencv():
    command = [sys.executable, "-X", "importtime", "-m", "tableside", "--version"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert {"tableside.cli", "PySide6", "cv2"}.intersection(imported) == {"tableside.cli"}


@pytest.mark.parametrize("arguments", [["--colour"], ["demo", "chess"], ["export"], ["a", "b"]])
def test_a_slip_gets_the_usage(arguments, capsys):
    with pytest.raises(SystemExit) as ended:
        main(arguments)
    assert ended.value.code == 2
    assert capsys.readouterr().err.startswith("usage: tableside")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("arguments", [[], ["demo"], ["evening.tableside"]])
def test_with_no_display_the_app_says_so_and_makes_nothing(arguments, data_home):
    done = tableside(*arguments)
    assert done.returncode == 1
    assert done.stderr.startswith("tableside: there is no display")
    assert not data_home.exists()


@pytest.mark.parametrize(
    ("library", "package"), [("libxcb-cursor.so.0", "libxcb-cursor0"), ("libEGL.so.1", "libegl1")]
)
def test_a_missing_library_is_named_where_qt_would_abort(x11, spoil, library, package):
    spoil(library)
    done = tableside("demo")
    assert done.returncode == 1
    assert done.stderr == (
        f"tableside: these system libraries are missing: {library}.\n"
        f"On Debian or Ubuntu: sudo apt install {package}\n"
    )


def test_only_a_pdf_needs_the_libraries_of_qt(spoil, tmp_path):
    demo(path := tmp_path / "evening.tableside").close()
    spoil("libEGL.so.1")
    assert tableside("export", path).returncode == 0
    done = tableside("export", path, "--format", "pdf", "--output", tmp_path / "evening.pdf")
    assert done.returncode == 1
    assert done.stderr.endswith("sudo apt install libegl1\n")


def test_on_windows_wildcards_and_the_home_folder_are_expanded(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    (folder := tmp_path / "dice [new]").mkdir()
    for name in ("b.jpg", "a.jpg", "c.png"):
        (folder / name).touch()
    typed = ["read", "~/dice [new]/*.jpg", "none*.jpg"]
    wanted = ["read", folder / "a.jpg", folder / "b.jpg", "none*.jpg"]
    assert [*map(Path, _as_a_shell_would(typed))] == [*map(Path, wanted)]


def test_a_program_with_no_standard_output_still_runs_a_command(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert main(["pack", "export", "risus"]) == 0


def test_a_pack_is_saved_without_the_shell_and_never_over_another(tmp_path, capsys):
    saving = ["pack", "export", "risus", "--output", str(path := tmp_path / "ours.toml")]
    assert (main(saving), main(["pack", "check", str(path)])) == (0, 0)
    path.write_text("our house rules")
    assert (main(saving), path.read_text()) == (1, "our house rules")
    assert "already exists" in capsys.readouterr().err


def test_a_mistyped_command_is_named(capsys):
    with pytest.raises(SystemExit):
        main(["exprot", "evening.tableside"])
    assert "“exprot” is not a command" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "options", "start"),
    [
        ("story.PDF", [], b"%PDF"),
        ("story.md", [], b"# "),
        ("story.htm", [], b"<!DOCTYPE html>"),
        ("story.txt", [], b"{"),
        ("story.md", ["--format", "JSON"], b"{"),
    ],
)
def test_an_export_is_what_its_name_says(qapp, tmp_path, name, options, start):
    demo(path := tmp_path / "evening.tableside").close()
    done = in_process("export", path, "--part", "dice", "--output", tmp_path / name, *options)
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize("output", ["-", "/dev/stdout"])
def test_standard_output_is_no_file_to_replace(tmp_path, monkeypatch, output):
    monkeypatch.chdir(tmp_path)
    demo(path := tmp_path / "evening.tableside").close()
    for command in (["export", path], ["pack", "export", "rise"]):
        assert in_process(*command, "--output", output).stdout == in_process(*command).stdout != ""
    assert not Path("-").exists()


def test_a_folder_that_is_not_there_is_named_as_the_cause(tmp_path):
    demo(path := tmp_path / "evening.tableside").close()
    done = in_process("export", path, "--output", tmp_path / "no" / "story.md")
    assert (done.returncode, "there is no such folder" in done.stderr) == (1, True)


def test_ctrl_c_ends_a_command_without_a_traceback(monkeypatch, capsys):
    def interrupted(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("tableside.commands.odds.chances", interrupted)
    assert (main(["odds", "3d6"]), *capsys.readouterr()) == (130, "", "")


@pytest.mark.parametrize(
    ("system", "number", "words"),
    [
        ("win32", errno.EACCES, "another program has it open"),
        ("win32", errno.EINVAL, "kept online"),
        ("darwin", errno.EDEADLK, "kept online"),
        ("darwin", errno.EPERM, "Privacy & Security"),
        ("darwin", errno.EACCES, "permission denied"),
        ("linux", errno.ENOSPC, "the disk is full"),
    ],
)
def test_a_systems_error_is_told_by_what_it_means_there(monkeypatch, system, number, words):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        cause = cause_of(OSError(number, os.strerror(number)))
    assert words in cause


def test_output_that_is_cut_short_is_a_failure_even_unbuffered(tmp_path):
    resource = pytest.importorskip("resource")
    with (tmp_path / "ours.toml").open("wb") as file:
        done = subprocess.run(
            [sys.executable, "-uB", "-m", "tableside", "pack", "export", "rise"],
            stdout=file,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
            check=False,
        )
    assert (done.returncode, b"the disk is full" in done.stderr) == (1, True)
