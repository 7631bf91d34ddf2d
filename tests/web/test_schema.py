import subprocess
import sys
from pathlib import Path

import httpx2

from tests.web.kit import calculated, draft

SETTINGS = """
[parameters]
"path.project" = "default"
"path.id" = "{id}"
"path.calculator" = "tonnage"
"query.calculator" = "tonnage"
"query.wait" = 0
"""


def test_schemathesis_finds_no_server_error(store, server, tmp_path):
    with httpx2.Client(base_url=server, trust_env=False, timeout=60) as client:
        id = calculated(client).rpartition("/")[2]
        draft(client, "a,b\n1,2\n")
        operations = sum(map(len, client.get("/openapi.json").json()["paths"].values()))
    (tmp_path / "schemathesis.toml").write_text(SETTINGS.format(id=id))
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server}/openapi.json"]
    command += [
        "--checks",
        "not_a_server_error",
        "--max-examples",
        "8",
        "--seed",
        "1",
        "--phases",
        "examples,fuzzing",
    ]
    # The first account would shut it out of every other route.
    command += ["--exclude-operation-id", "add_account", "--suppress-health-check", "all"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert f"Tested: {operations - 1}" in done.stdout
