"""The `local` reader. Nothing heavy is imported or loaded until there is a note to read."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from workings.calculators.tonnage.engine.case import Facility
from workings.calculators.tonnage.engine.readings import Stance, StationReading, TicketReading
from workings.calculators.tonnage.readers import terms
from workings.calculators.tonnage.readers.interface import TicketNote
from workings.calculators.tonnage.readers.local.model import Model, ModelUnavailableError
from workings.core.sources import Span

if TYPE_CHECKING:
    from workings.calculators.tonnage.readers.local.reading import Reading


class LocalReader:
    """Raises ModelUnavailableError at the first note, if the model is neither built nor fetched."""

    name = "local"
    reads_memos = True

    def __init__(
        self, model: Model | None = None, fetch: Callable[[Model], Path] | None = None
    ) -> None:
        """`fetch` is called only if the encoder is needed and not yet built."""
        self.model, self._fetch = model or Model(), fetch

    def ticket_notes(self, notes: Sequence[TicketNote]) -> Sequence[TicketReading]:
        return self._reading.tickets(notes) if notes else []

    def station_notes(
        self, notes: Sequence[Span], facilities: Mapping[str, Facility]
    ) -> Sequence[StationReading]:
        texts = list(dict.fromkeys(note.text for note in notes))
        answers = dict(zip(texts, self._reading.stations(texts), strict=True)) if texts else {}
        readings = []
        for note in notes:
            answer = answers[note.text]
            if answer.stance is not Stance.NO_DEDUCTION or answer.needs_review:
                name, rate, day = answer.words
                found = (
                    terms.facility_named(name, facilities),
                    terms.rate_in(rate),
                    terms.day_in(day),
                )
                readings.append(
                    StationReading(
                        note, answer.stance, answer.confidence, *found, answer.needs_review
                    )
                )
        return readings

    @cached_property
    def _reading(self) -> "Reading":
        built = self.model.built() or (self._fetch and self._fetch(self.model))
        if not built:
            raise ModelUnavailableError(
                "The note reader's model has not been fetched. Run `workings reader fetch`."
            )
        from workings.calculators.tonnage.readers.local.reading import Reading

        return Reading(self.model, built)
