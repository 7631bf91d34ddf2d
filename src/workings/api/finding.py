"""What a user calls RESULT: a recorded run, or a file that `--format json` wrote."""

import os
from typing import TYPE_CHECKING

from workings.api.calling import is_offline, record_options
from workings.api.files import result_in
from workings.core import wire
from workings.core.refusals import RefusedError
from workings.core.results import Result
from workings.core.text import quoted
from workings.records.home import has_store
from workings.services import refusals
from workings.services.filed import Filed
from workings.services.projects import Project

if TYPE_CHECKING:  # a file alone needs no database
    from workings.records.reports import Frozen
    from workings.records.runs import Listed

Named = str | os.PathLike[str] | Result


def project_named(project: str | None = None, author: str | None = None) -> Project:
    options = record_options({"project": project, "author": author})
    return Project.configured(options, offline=is_offline())


def in_a_file(name: Named) -> Filed | None:
    return None if isinstance(name, Result) else result_in(os.fspath(name))


def recorded(project: Project, name: Named) -> "Listed | Frozen":
    from workings.services.record import loading

    filed = in_a_file(name)
    text = filed.id if filed else name.id if isinstance(name, Result) else os.fspath(name)
    try:
        if not has_store():
            raise refusals.NO_SUCH_RUN.error("", name=quoted(text))
        return loading.named(project, text)
    except RefusedError as error:
        if (filed or isinstance(name, Result)) and error.refusals[
            0
        ].code == refusals.NO_SUCH_RUN.code:
            raise refusals.NOT_RECORDED.error(str(name) if filed else "", id=text[:8]) from None
        raise


def one_run(project: Project, name: Named) -> "Listed":
    from workings.services.record import loading

    return loading.only_run(project, recorded(project, name))


def result_named(name: Named, project: str | None = None) -> Filed:
    """The result as it was printed."""
    if isinstance(name, Result):
        return Filed.of(wire.as_data(name))
    if filed := in_a_file(name):
        return filed
    from workings.services.record import loading

    within = project_named(project)
    run = one_run(within, name)
    with within.store.reading() as connection:
        return Filed.of(loading.json_at(connection, run.json_blob))
