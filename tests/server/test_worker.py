"""A supervisor in this process, with real job processes."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from unittest import mock

import psutil
import pytest
from sqlalchemy import select, update

from regloom.client import ServerError
from regloom.server.jobs.job_table import Claim
from regloom.server.models import Job
from regloom.server.store import Store
from regloom_worker.memory import MemoryBudget
from regloom_worker.supervisor import Supervisor
from support.lab import open_lab
from support.services import until

ENDLESS = {"method": "boost", "settings": {"bags": 500, "steps": 5000}}


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    with (
        mock.patch.dict(os.environ),
        open_lab(tmp_path_factory.mktemp("worker"), warm_up=False, lease_seconds=2) as lab,
        closing(Supervisor(lab.here, slots=1)) as supervisor,
    ):
        yield lab, supervisor


def paste(client):
    return f"/datasets/{client.call('POST', '/datasets/pasted', json={'text': 'TF1', 'kind': 'regulators'})['id']}"


def endless_run(lab, client):
    """The id of a run that is prepared, and would take minutes."""
    run = client.call("POST", "/runs", json=lab.example(client) | ENDLESS, params={"wait": 0})["id"]
    lab.do(lab.claim())
    return run


def job_processes():
    return {child.pid for child in psutil.Process().children() if "--multiprocessing-fork" in child.cmdline()}


def test_a_warm_process_does_one_job_after_another_even_if_their_input_is_refused(bench):
    lab, supervisor = bench
    ann, before = lab.user("ann"), job_processes()
    refused = ann.call("POST", "/datasets/pasted", json={"text": "no numbers", "kind": "expression"})["id"]
    read = paste(ann)
    assert [supervisor.take_job() for _ in range(3)] == [True, True, False]
    assert [ann.call("GET", path)["state"] for path in (f"/datasets/{refused}", read)] == ["failed", "ready"]
    assert len(before) == 1
    assert before <= job_processes()


def test_a_worker_with_another_data_folder_takes_no_job_and_says_so(bench, tmp_path):
    lab, supervisor = bench
    admin = lab.user("admin", admin=True)
    Store(tmp_path, lab.here.sessions).mark()
    dataset = paste(admin)
    assert not supervisor.take_job()
    until(lambda: "another data folder" in admin.http.get("/health/ready").text)
    assert "another data folder" in admin.call("GET", "/admin/status")["workers"][0]["problem"]
    lab.here.store.mark()
    assert supervisor.take_job()
    assert admin.call("GET", dataset)["state"] == "ready"
    until(lambda: admin.http.get("/health/ready").is_success)


@pytest.mark.parametrize(
    ("limit", "words"), [({"job_memory": 10**7}, "limit of 10.0 MB"), ({"job_seconds": 0.2}, "time limit of 0.2")]
)
def test_a_job_is_stopped_at_its_limits(bench, monkeypatch, limit, words):
    lab, supervisor = bench
    ann = lab.user("ann")
    run = endless_run(lab, ann)
    monkeypatch.setattr(lab.here, "settings", lab.here.settings.model_copy(update=limit))
    assert supervisor.take_job()
    with pytest.raises(ServerError, match=words):
        ann.wait(run)
    assert not supervisor.take_job()


def test_when_jobs_together_outgrow_the_worker_the_newest_waits_and_none_fails(bench, monkeypatch):
    lab, supervisor = bench
    ann = lab.user("ann")
    run = endless_run(lab, ann)
    with lab.here.sessions.begin() as session:
        assert session.scalar(select(Job.memory).filter_by(run_id=run, kind="finish")) > 10**8
        session.execute(update(Job).values(memory=0))
    older = Claim("older", 1, "read", None)
    monkeypatch.setattr(supervisor.memory, "total", 10**7)
    supervisor.memory.add(older)
    assert supervisor.take_job(), "its estimate fits"
    assert not supervisor.take_job(), "it is now known not to fit"
    supervisor.memory.remove(older)
    with ThreadPoolExecutor(1) as pool:
        alone = pool.submit(supervisor.take_job)
        until(supervisor.memory.claims)
        assert ann.cancel(run)["state"] == "cancelled"
        assert alone.result()


def test_three_jobs_share_what_one_may_take(bench):
    settings = bench[0].here.settings
    budget = MemoryBudget.of(settings, slots=3)
    assert budget.total == settings.job_memory < psutil.virtual_memory().total
    budget.add(Claim("first", 1, "finish", None, memory=budget.total // 2))
    assert [budget.has_room(share * budget.total) for share in (0.4, 0.6)] == [True, False]


def test_a_file_that_windows_will_not_remove_while_it_is_open_goes_later(lab, monkeypatch):
    ann = lab.user("ann")
    dataset = paste(ann)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", mock.Mock(side_effect=PermissionError))
        ann.call("DELETE", dataset)
    assert len(lab.files()) == 1
    lab.here.store.collect()
    assert lab.files() == []


def test_lastly_a_slot_that_fails_starts_again(bench, monkeypatch):
    lab, supervisor = bench
    ann, faults, take_job = lab.user("ann"), [AttributeError(), SystemExit()], supervisor.take_job

    def fail_at_first(**which):
        if faults:
            raise faults.pop()
        return take_job(**which)

    monkeypatch.setattr(supervisor, "take_job", fail_at_first)
    dataset = paste(ann)
    supervisor.poll(quick_only=False)
    assert ann.call("GET", dataset, params={"wait": 120})["state"] == "ready"
