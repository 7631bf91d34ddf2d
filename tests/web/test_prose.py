import shutil

import pytest

from tests.web.kit import calculated, problem


def test_a_text_is_checked_by_a_route_and_on_a_page(client):
    run = calculated(client)
    assert client.post(f"{run}/check-text", json={"text": "34 tons came in."}).json()["passed"]
    page = client.post(f"{run.removeprefix('/api')}/check-text", data={"text": "<b>35 tons</b>"})
    assert '&lt;b&gt;<span class="verdict bad">35 tons</span>' in page.text


def test_only_a_sealed_narration_is_spoken(client):
    told = client.get(f"{calculated(client)}/narration?lang=fr").json()
    for changed in ({"text": told["text"] + " Mille."}, {"language": "en"}, {"seal": "é"}):
        assert problem(client.post("/api/speech", json=told | changed))[1] == "speech.not-sealed"
    if not shutil.which("espeak-ng"):
        pytest.skip("needs espeak-ng on the PATH")
    assert client.post("/api/speech", json=told).content.startswith(b"RIFF")
