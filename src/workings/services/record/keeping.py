"""Looks after a store: checks it, and backs it up."""

from pathlib import Path

from workings.core import wire
from workings.core.documents import Banner, Block, Document, Paragraph, Point, Points, Section, Tone
from workings.records import backup
from workings.records.audit import Audit, audit
from workings.records.home import has_store
from workings.records.store import Store
from workings.services import refusals
from workings.services.reporting import Printable


def checked(store: Store, known_hash: str = "") -> tuple[Printable, bool]:
    """The report, and whether the store is whole."""
    with _existing(store).reading() as connection:
        found = audit(connection, known_hash.strip())
    data = {
        "passed": not found.faults,
        "entries": found.head.entry,
        "head": found.head.hash,
        "faults": found.faults,
    }
    document = Document("The store", str(store), [Section("", _blocks(found))])
    return Printable(lambda _medium: document, lambda: [wire.plain(data)]), not found.faults


def _blocks(found: Audit) -> list[Block]:
    if found.faults:
        banner = Banner(
            "BROKEN",
            "History is not as it was written. Restore a backup into a new store.",
            Tone.BAD,
        )
        return [banner, Points([Point(fault, Tone.BAD) for fault in found.faults])]
    advice = (
        "Keep that elsewhere: with it, `workings verify --head` also notices history that was"
        " cut short or written anew."
    )
    return [
        Banner("WHOLE", f"All {found.head.entry:,} entries are as they were written.", Tone.GOOD),
        Paragraph(f"The head is {found.head.hash}"),
        Paragraph(advice, quiet=True),
    ]


def back_up(store: Store, path: Path) -> Audit:
    try:
        return backup.back_up(_existing(store), path)
    except OSError as error:
        raise refusals.CANNOT_WRITE.error(str(path), cause=error.strerror) from None


def _existing(store: Store) -> Store:
    if not has_store():
        raise refusals.NO_STORE.error(str(store))
    return store
