"""SplitMix64 (Steele, Lea and Flood, 2014) and FNV-1a. We keep our own, so that a seed lasts."""

import numpy as np
from numpy.typing import NDArray

from workings.core.columns import Floats

Words = NDArray[np.uint64]
_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_FNV_BASIS, _FNV_PRIME = 14695981039346656037, 1099511628211


def fnv(data: bytes, state: int = _FNV_BASIS) -> int:
    for byte in data:
        state = (state ^ byte) * _FNV_PRIME % 2**64
    return state


def fnv_of_each(prefix: bytes, count: int) -> Words:
    """Of the prefix and then each index, as four little-endian bytes."""
    states = np.full(count, fnv(prefix), np.uint64)
    for byte in np.arange(count, dtype="<u4").view(np.uint8).reshape(count, 4).T:
        states = (states ^ byte) * np.uint64(_FNV_PRIME)
    return states


def outputs(seeds: Words, count: int) -> Words:
    """A row for each seed. The state is a counter, so all can be made at once."""
    z: Words = seeds[:, None] + _GAMMA * np.arange(1, count + 1, dtype=np.uint64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        z ^= z >> np.uint64(shift)
        z *= np.uint64(factor)
    z ^= z >> np.uint64(31)
    return z


def uniforms(seeds: Words, count: int) -> Floats:
    top_bits = (outputs(seeds, count) >> np.uint64(11)).view(np.int64)
    return top_bits.astype(np.float64) / 2**53


def exponentials(u: Floats) -> Floats:
    return -np.log(1 - u)


def normals(u: Floats) -> Floats:
    """Box–Muller, along each row: a pair of uniforms gives the cosine and then the sine."""
    radius, angle = np.sqrt(2 * exponentials(u[:, ::2])), 2 * np.pi * u[:, 1::2]
    return np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=2).reshape(u.shape)
