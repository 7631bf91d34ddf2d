"""All of a night's chance, drawn before any plan is played, so that each meets the same nights.

Arrays have a column for each trial.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workings.calculators.incident.engine import splitmix
from workings.calculators.incident.engine.site import Site
from workings.core.columns import Floats

REFERENCE_OUTLETS = 8


@dataclass(frozen=True)
class Draws:
    """In standard form, so that they serve whatever a site's habits are."""

    need: Floats  # normal, for each unit
    deadline: Floats  # normal, for each unit
    rate: Floats  # normal, for each resource and then each outlet
    swap: Floats  # exponential
    repaired: Floats  # uniform
    repaired_at: Floats  # uniform
    buffer: Floats  # normal

    @property
    def trials(self) -> int:
        return len(self.buffer)


def _slots(site: Site) -> list[str]:
    outlets = range(site.buffer.outlets if site.buffer else 0)
    return [*(it.id for it in site.resources), *(f"\0{n}" for n in outlets)]


def keyed(site: Site, seed: int, trials: int) -> Draws:
    """A stream for each purpose and id: to add a unit, or to move one, changes no other's night."""

    def uniforms(purpose: str, ids: Sequence[str], count: int = trials) -> Floats:
        start = splitmix.fnv(seed.to_bytes(8, "little") + f"{purpose}\0".encode())
        keys = np.array([splitmix.fnv(id.encode(), start) for id in ids], np.uint64)
        return splitmix.uniforms(splitmix.outputs(keys, 1)[:, 0], count)

    def normals(purpose: str, ids: Sequence[str]) -> Floats:
        return splitmix.normals(uniforms(purpose, ids, trials + trials % 2))[:, :trials]

    units = [unit.id for unit in site.units]
    repaired, repaired_at = uniforms("repair", ["whether", "when"])
    return Draws(
        need=normals("need", units),
        deadline=normals("deadline", units),
        rate=normals("rate", _slots(site)),
        swap=splitmix.exponentials(uniforms("swap", units)),
        repaired=repaired,
        repaired_at=repaired_at,
        buffer=normals("buffer", [""])[0],
    )


def in_sequence(site: Site, seed: int, trials: int) -> Draws:
    """The reference's: a stream for each trial, of which the first output is thrown away."""
    units, slots = len(site.units), len(site.resources) + REFERENCE_OUTLETS
    wanted = 2 * units + slots
    paired, swaps = wanted + wanted % 2, units + slots
    seeds = splitmix.fnv_of_each(seed.to_bytes(8, "little") + "trial".encode("utf-16-le"), trials)
    u = splitmix.uniforms(seeds, 1 + paired + swaps + 4)[:, 1:]
    z, rest = splitmix.normals(u[:, :paired]).T, u[:, paired:].T
    return Draws(
        need=z[:units],
        deadline=z[units : 2 * units],
        rate=z[2 * units : wanted],
        swap=splitmix.exponentials(rest[:swaps]),
        repaired=rest[swaps],
        repaired_at=rest[swaps + 1],
        buffer=z[wanted] if wanted % 2 else splitmix.normals(u[:, -2:])[:, 0],  # a sine is kept
    )


def expected(site: Site) -> Draws:
    """The night that can be foreseen. Only a certain repair is counted on, and at its latest."""
    units, slots = np.zeros((len(site.units), 1)), np.zeros((len(_slots(site)), 1))
    return Draws(units, units, slots, units + 1, np.nextafter([1.0], 0), np.ones(1), np.zeros(1))
