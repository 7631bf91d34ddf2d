"""What can read prose aloud."""

from enum import StrEnum


class Voice(StrEnum):
    PIPER = "piper"
    ESPEAK = "espeak-ng"
    ELEVENLABS = "elevenlabs"
