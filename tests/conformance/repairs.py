"""Applies every repair that the product offers for a failing case, and has the real CLI judge it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import observe
from loopback import Json

# Far more than it takes: about half of all generated cases fail.
MOST_CASES_PER_FAILURE = 20


@dataclass
class Trial:
    case: Json
    report: Json
    accepted: int = 0
    faults: list[str] = field(default_factory=list)

    @property
    def offered(self) -> list[Json]:
        repairs: list[Json] = self.report.get("repairs", [])
        return repairs

    @property
    def cause(self) -> str:
        errors = "; ".join(observe.outcome_of(self.report).get("errors", []))
        causes = ", ".join(sorted({conflict["cause"] for conflict in self.report.get("conflicts", [])}))
        return f"{errors} ({causes})" if causes else errors


def edited(text: str, edits: list[Json]) -> str:
    """Raises ValueError for a span that overlaps another, leaves the text or splits a character."""
    data, pieces, done = text.encode(), [], 0
    for edit in sorted(edits, key=lambda edit: (edit["start"], edit["end"])):
        if not done <= edit["start"] <= edit["end"] <= len(data):
            raise ValueError(f"the span {edit['start']}..{edit['end']} of {edit['file']} does not fit")
        pieces += [data[done : edit["start"]].decode(), edit["text"]]
        done = edit["end"]
    return "".join([*pieces, data[done:].decode()])


def repaired(case: Json, repair: Json) -> Json:
    files = dict(case["files"])
    for name in {edit["file"] for edit in repair["edits"]}:
        files[name] = edited(files.get(name, ""), [edit for edit in repair["edits"] if edit["file"] == name])
    return case | {"files": files, "flags": repair["flags"]}


def judge(trial: Trial, real: observe.Observer) -> None:
    if (status := real(trial.case)["status"]) == "ok" or trial.report["status"] != "failed":
        trial.faults.append(f"before any repair: real {status}, product {trial.report['status']}")
        return
    for repair in trial.offered:
        try:
            outcome = real(repaired(trial.case, repair))
        except ValueError as error:
            outcome = {"status": f"not applied: {error}"}
        if outcome["status"] == "ok":
            trial.accepted += 1
        else:
            trial.faults.append(f"{repair['title']}: {outcome['status']} {outcome.get('errors', '')}")


def try_all(cases: Iterator[Json], count: int, real: observe.Observer, product: observe.Observer) -> list[Trial]:
    """Takes the first `count` cases in which the product predicts a failure, or fails itself."""
    cases = islice(cases, count * MOST_CASES_PER_FAILURE)
    trials: list[Trial] = []
    while batch := list(islice(cases, count - len(trials))):
        analysed = observe.each(lambda case: Trial(case, product(case)), batch)
        trials += [trial for trial in analysed if trial.report["status"] not in ("ok", "unknown")]
    observe.each(lambda trial: judge(trial, real), trials)
    return trials


def summarize(trials: list[Trial], count: int) -> bool:
    for trial in trials:
        if trial.faults:
            print(f"FAILED {trial.case['name']}", *trial.faults, sep="\n  ")
    unrepaired = [trial for trial in trials if not trial.offered]
    offered, accepted = sum(len(trial.offered) for trial in trials), sum(trial.accepted for trial in trials)
    print(f"{len(trials)} failing cases: {len(trials) - len(unrepaired)} with a repair, {len(unrepaired)} without.")
    for cause, cases in Counter(trial.cause for trial in unrepaired).most_common():
        example = next(trial.case["name"] for trial in unrepaired if trial.cause == cause)
        print(f"  {cases} without a repair, such as {example}: {cause}")
    print(f"{offered} repairs offered, {accepted} accepted by the real CLI.")
    faults = sum(len(trial.faults) for trial in trials)
    print(f"{accepted} passed, {faults} failed")
    return len(trials) == count and accepted > 0 and not faults
