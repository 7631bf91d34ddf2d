"""A file on the desktop that runs a command of ours, in a window that shows it is running."""

import os
import re
import shlex
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from platformdirs import user_desktop_path

from workings.records.home import home
from workings.services import refusals


def shortcut_for(
    platform: str, command: Sequence[str], variables: Mapping[str, str]
) -> tuple[str, str]:
    """Its name and its text."""
    if platform == "win32":
        lines = [
            *(f'set "{name}={value}"' for name, value in variables.items()),
            " ".join(f'"{word}"' for word in command),
        ]
        script = "".join(f"{line.replace('%', '%%')}\r\n" for line in lines)
        return "Workings.cmd", f"@echo off\r\nchcp 65001 >nul\r\n{script}if errorlevel 1 pause\r\n"
    words = ["env", *(f"{name}={value}" for name, value in variables.items()), *command]
    if platform == "darwin":
        return "Workings.command", f"#!/bin/sh\nexec {shlex.join(words)}\n"
    entry = {
        "Type": "Application",
        "Name": "Workings",
        "Exec": " ".join(map(_for_exec, words)),
        "Icon": "accessories-calculator",
        "Terminal": "true",
    }
    return "Workings.desktop", "[Desktop Entry]\n" + "".join(
        f"{key}={value}\n" for key, value in entry.items()
    )


def _for_exec(word: str) -> str:
    """The Desktop Entry Specification quotes an argument, and then escapes the whole string."""
    quoted = re.sub(r'(["`$\\])', r"\\\1", word).replace("%", "%%")
    return '"' + quoted.replace("\\", "\\\\") + '"'


def put_on_the_desktop(words: Sequence[str]) -> Path:
    """It keeps the present home. It never holds a store's address, which may have a password."""
    variables = {"WORKINGS_HOME": str(home().absolute())} if os.environ.get("WORKINGS_HOME") else {}
    name, text = shortcut_for(sys.platform, [sys.executable, "-m", "workings", *words], variables)
    path = user_desktop_path() / name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        path.chmod(0o755)
    except OSError as error:
        raise refusals.CANNOT_WRITE.error(str(path), cause=error.strerror) from None
    return path
