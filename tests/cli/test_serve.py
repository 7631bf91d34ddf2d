import re
import shlex
import signal
import subprocess
import sys

import httpx2
import pytest

from workings.cli import shortcut


@pytest.mark.skipif(sys.platform == "win32", reason="interrupts with a signal")
def test_it_serves_until_it_is_interrupted(run, monkeypatch):
    command = [sys.executable, "-m", "workings", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address, port = re.search(
                r"(http://127.0.0.1:(\d+)/)", server.stderr.readline()
            ).groups()
            assert (
                httpx2.get(f"{address}healthz", trust_env=False, timeout=60).json()["status"]
                == "ok"
            )
            assert "web.cannot-listen" in run("serve", "--port", port)[2]
            opened = []
            monkeypatch.setattr("webbrowser.open", opened.append)
            assert (run("serve", "--port", port, "--open")[0], opened) == (0, [address])
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.wait(), "Traceback" in server.stderr.read()) == (0, False)


def test_a_shortcut_is_put_on_the_desktop(run, monkeypatch, tmp_path):
    monkeypatch.setattr(shortcut, "user_desktop_path", lambda: tmp_path / "Desktop")
    assert run("serve", "--shortcut", "--port", "9000")[0] == 0
    (written,) = (tmp_path / "Desktop").iterdir()
    assert all(
        word in written.read_text() for word in (sys.executable, "--open", "9000", "WORKINGS_HOME")
    )


def test_each_systems_shortcut_quotes_an_awkward_path():
    command = ["/my $5 (100%)/python", "serve"]
    texts = {
        name: shortcut.shortcut_for(name, command, {})[1] for name in ("linux", "darwin", "win32")
    }
    assert 'Exec="env" "/my \\\\$5 (100%%)/python" "serve"\n' in texts["linux"]
    assert shlex.split(texts["darwin"].splitlines()[1])[2:] == command
    assert '"/my $5 (100%%)/python" "serve"\r\n' in texts["win32"]
