"""A calculator's starter files: to copy and edit, or to run as they are."""

from typing import Any

from workings.core.calculator import AnyCalculator
from workings.core.requests import Request
from workings.core.sources import Source


def starter_files(calculator: AnyCalculator) -> dict[str, Source]:
    files = sorted(
        (file for file in calculator.starter.iterdir() if file.is_file()), key=lambda f: f.name
    )
    return {file.name: Source(file.name, file.read_bytes()) for file in files}


def starter_request(calculator: AnyCalculator) -> Request:
    files = starter_files(calculator)

    def opened(value: Any) -> Any:
        return list(map(opened, value)) if isinstance(value, list) else files.get(value, value)

    options = {name: opened(value) for name, value in calculator.starter_options.items()}
    request: Request = calculator.request_type.model_validate(options)
    return request
