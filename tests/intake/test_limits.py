import io
import zipfile

import pytest

from tests.kit import file, refusal, workbook
from workings.core.sources import Source
from workings.intake import limits

HEAD = "ticket,direction,net_tons,memo\n"


def rezipped(source, change):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(source.data)) as old, zipfile.ZipFile(stream, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)))
    return Source(source.name, stream.getvalue())


UNREADABLE = {
    "empty": (file(""), "intake.empty", "tickets.csv"),
    "only blank lines": (file(" \n,,\n"), "intake.empty", "tickets.csv"),
    "binary": (
        Source("photo.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256))),
        "intake.not-text",
        "photo.csv",
    ),
    "half a workbook": (
        Source("a.xlsx", workbook(A=[[1]]).data[:900]),
        "intake.broken-workbook",
        "a.xlsx",
    ),
    "no headings": (file("1,2\n3,4\n"), "intake.no-header", "tickets.csv"),
    "a quote left open": (
        file(HEAD + '1,in,2,"6 ft pipe\n2,in,3,\n'),
        "intake.open-quote",
        "tickets.csv:2",
    ),
    "a quote closed rows later": (
        file(HEAD + '1,in,2,"6 ft\n2,in,3,\n3,in,4,8" pipe\n'),
        "intake.open-quote",
        "tickets.csv:2",
    ),
    "headings that change places": (
        file(HEAD + "1,in,2,\ndirection,ticket,net_tons,memo\nin,2,3,\n"),
        "intake.header-changes",
        "tickets.csv:3",
    ),
    "too long a cell": (
        file(HEAD + "1,in,2," + "x" * 140_000),
        "intake.too-large",
        "tickets.csv:2",
    ),
    "too many columns": (file(HEAD + "1,in,2" + ",x" * 600), "intake.too-large", "tickets.csv"),
    "a cell in a far corner": (
        rezipped(
            workbook(A=[["a", "b"]]),
            lambda xml: xml.replace(b'ref="A1:B1"', b'ref="A1:XFD1048576"'),
        ),
        "intake.too-large",
        "tickets.xlsx",
    ),
}


@pytest.mark.parametrize(("source", "code", "where"), UNREADABLE.values(), ids=UNREADABLE)
def test_a_file_that_cannot_be_read_is_refused_at_its_place(source, code, where):
    refused = refusal(source)
    assert (refused.code, refused.where) == (code, where)


@pytest.mark.parametrize("limit", ["ROWS", "UNPACKED_BYTES", "FILE_BYTES"])
def test_each_limit_refuses(limit, monkeypatch, tmp_path):
    source = workbook(A=[["a"]]) if limit == "UNPACKED_BYTES" else file(HEAD + "1,in,2,\n" * 5)
    (tmp_path / source.name).write_bytes(source.data)
    monkeypatch.setattr(limits, limit, 3)
    assert refusal(tmp_path / source.name).code == "intake.too-large"


def test_a_wrong_encoding_is_refused_not_garbled():
    assert (
        refusal(file(HEAD + "1,in,2,café\n", encoding="cp1252"), encoding="utf-8").code
        == "intake.not-text"
    )
