"""`workings tonnage evaluate`, from start to finish."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import combinations

from workings.calculators.tonnage.evaluation import answers, history
from workings.calculators.tonnage.evaluation.board import Evaluation, board
from workings.calculators.tonnage.evaluation.corpus import corpus
from workings.calculators.tonnage.evaluation.key import Labelled, checked, key_lines, labelled
from workings.calculators.tonnage.evaluation.planting import Planted, planted
from workings.calculators.tonnage.evaluation.request import EvaluateRequest
from workings.calculators.tonnage.evaluation.scores import Score, mcnemar, score
from workings.calculators.tonnage.evaluation.wordings import held_out
from workings.calculators.tonnage.request import BalanceRequest, ReaderName
from workings.core.actions import Done, Folder
from workings.core.documents import Medium
from workings.core.fingerprints import fingerprint
from workings.core.ports import Ports
from workings.reports import html_page

BOARD = "board.html"


def evaluate(request: EvaluateRequest, ports: Ports, folder: Folder) -> Done:
    wordings = held_out()
    if request.key:
        periods, differing = checked(labelled(request.sources, request.key)), []
    else:
        periods = checked(corpus(wordings, request.seed, request.periods, request.clean))
        differing = list(_keep_corpus(periods, folder, only_compare=request.check))
    trials = list(planted(periods, wordings.instructions))
    digests = [[p.source.digest for p in periods], [trial.source.digest for trial in trials]]
    name = f"corpus {fingerprint(digests, key_lines(periods))[:12]}"

    scores: dict[str, Score] = {}
    unmeasured: dict[str, str] = {}
    for reader in request.readers:
        try:
            scores[reader] = _score(request, reader, periods, trials, ports, folder)
        except answers.NotMeasuredError as error:
            unmeasured[reader] = str(error)
    earlier = history.read_history(folder)
    records = [history.record_of(reader, name, its) for reader, its in scores.items()]
    for record in records:
        history.keep(folder, record)
    evaluation = Evaluation(
        corpus=name,
        is_generated=request.key is None,
        differing=differing,
        scores=scores,
        unmeasured=unmeasured,
        comparisons={
            f"{b} against {a}": mcnemar(scores[b].whole, scores[a].whole)
            for a, b in combinations(scores, 2)
        },
        alarms=[alarm for record in records for alarm in history.alarms(record, earlier)],
        history={
            record.reader: [*history.comparable(record, earlier), record] for record in records
        },
    )
    folder.write(BOARD, html_page.render(board(evaluation, Medium.PAGE)))
    passed = not (request.check and (differing or evaluation.alarms))
    return Done(partial(board, evaluation), asdict(evaluation), passed)


def _keep_corpus(
    periods: Sequence[Labelled], folder: Folder, *, only_compare: bool
) -> Iterator[str]:
    """Writes the corpus; or, to check it, names each file that is not what the seed gives."""
    files = {period.source.name: period.source.data for period in periods}
    for name, data in (files | {"key.jsonl": key_lines(periods)}).items():
        if folder.read(f"corpus/{name}") != data:
            if only_compare:
                yield name
            else:
                folder.write(f"corpus/{name}", data)


def _score(
    request: EvaluateRequest,
    reader: ReaderName,
    periods: Sequence[Labelled],
    trials: Sequence[Planted],
    ports: Ports,
    folder: Folder,
) -> Score:
    sources = [period.source for period in periods] + [trial.source for trial in trials]
    shared = request.model_dump(include={"reader_model", "model_reads"})
    balancing = BalanceRequest.model_validate({"sources": sources, "reader": reader, **shared})
    if reader is not ReaderName.MODEL:
        ports = replace(ports, model=None)
    known = (
        answers.kept(folder, answers.system_of(balancing, ports))
        if request.resume or request.rescore
        else {}
    )
    missing = [source for source in sources if source.digest not in known]
    if missing and request.rescore:
        raise answers.NotMeasuredError(
            f"{len(missing):,} of its answers are not in the folder. Add --resume in place of"
            " --rescore."
        )
    return score(periods, trials, known | answers.answer_all(missing, balancing, ports, folder))
