from tests.kit import WHY

API = "/api/projects/default"
PASSWORD = "four unrelated words here"
TICKETS = (
    "ticket,date,direction,net_tons,note\n1,2026-03-02,in,30,\n2,2026-03-03,out,30,\n"
    "3,2026-03-04,in,4,Not sure this one tipped\n"
)
WEEK = {"from": "2026-03-02", "to": "2026-03-08", "opening": "0", "closing": "0"}


def parts(*texts, **named):
    files = [("files", (f"tickets{n or ''}.csv", text)) for n, text in enumerate(texts)]
    return files + [(name, (None, value)) for name, value in named.items()]


def draft(client, *texts, api=API, query="", **fields):
    response = client.post(
        f"{api}/drafts?calculator=tonnage&wait=30{query}", files=parts(*texts, **fields)
    )
    assert response.status_code == 201, response.text
    return response.json()


def edited(client, was, *texts, query="", **fields):
    return client.post(
        f"{API}/drafts/{was['id']}?wait=30{query}", files=parts(*texts, **fields)
    ).json()


def calculated(client, text=TICKETS, api=API, **fields):
    """The address of its one run."""
    (id,) = draft(client, text, api=api, **WEEK | fields)["runs"]
    return f"{api}/runs/{id}"


def decide(client, run, act, item, **details):
    return client.post(
        f"{run}/decisions", json={"act": act, "items": [item], "reason": WHY} | details
    )


def publish(client, run, **terms):
    digest = client.get(f"{run}/publication").json()["digest"]
    return client.post(f"{run}/publication", json={"previewed": digest} | terms)


def problem(response):
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["code"]
