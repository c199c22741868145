import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import delete, event, func, select, update

from regloom.client import ServerError
from regloom.engines.base import Plan, Task
from regloom.engines.registry import ENGINES
from regloom.server.jobs import job_table
from regloom.server.models import Job, Run, StoredNetwork, Worker
from regloom.server.runs import splitting
from support.lab import open_lab
from support.services import until


def count(lab, model, **where):
    with lab.here.sessions() as session:
        return session.scalar(select(func.count(model.id)).filter_by(**where))


def export(client, run):
    return client.http.get(f"/networks/{client.wait(run)['network']}/export").content


def test_a_run_waits_for_files_that_are_still_being_read(lab):
    ann = lab.user("ann")
    request = ann.call("POST", "/examples/steady")["request"]
    run = ann.call("POST", "/runs", json=request | {"method": "correlation"})
    assert (run["state"], run["progress"], run["network"], run["error"]) == ("queued", 0, None, None)
    readings = [lab.claim() for _ in range(3)]
    assert ({claim.kind for claim in readings}, lab.claim()) == ({"read"}, None)
    for claim in readings:
        lab.do(claim)
    lab.drain()
    assert ann.wait(run["id"])["progress"] == 1


def test_a_bad_request_names_its_cause_and_a_failed_run_keeps_its_inputs(lab):
    ann = lab.user("ann")
    request = lab.example(ann)
    assert [method["name"] for method in ann.call("GET", "/methods")["methods"]] == list(ENGINES)
    for change, words in [
        ({"method": "magic"}, "The methods are"),
        ({"settings": {"fdrr": 1}}, "Unknown setting 'fdrr'"),
        ({"seed": -1}, "seed=-1"),
        ({"ppi": request["regulators"]}, "was read as regulators"),
    ]:
        with pytest.raises(ServerError, match=words):
            ann.submit(**request | change)
    run = ann.submit(**request | {"regulators": lab.upload(ann, b"no\nsuch\ngenes\n", "regulators")["id"]})
    lab.drain()
    with pytest.raises(ServerError, match="regulator"):
        ann.wait(run)
    clone = ann.call("POST", f"/runs/{run}/clone", json={"regulators": None})["id"]
    lab.drain()
    assert (ann.wait(clone)["parent"], list(ann.wait(clone)["inputs"])) == (run, ["expression"])


def dry_run(lab, client, request):
    assert client.http.post("/runs/check", json=request, params={"wait": 0}).status_code == 202
    lab.drain()
    return client.check(**request)


def test_a_dry_run_gives_the_notices_that_the_run_will_have(lab):
    ann = lab.user("ann")
    request = lab.example(ann, "complexes")
    check = dry_run(lab, ann, request)
    assert (check["refusal"], ann.call("GET", "/runs")["total"]) == (None, 0)
    assert "unused_ppi" in {notice["code"] for notice in check["notices"]}
    run = lab.network(ann, "complexes")
    record = ann.call("GET", f"/networks/{run['network']}")["record"]
    assert all(notice in record["notices"] for notice in check["notices"])
    assert run["estimate"] == check["estimate"]


def test_a_run_that_cannot_fit_is_refused_with_what_to_reduce(tmp_path):
    with open_lab(tmp_path, job_memory="10MB") as lab:
        ann = lab.user("ann")
        request = lab.example(ann)
        refusal = dry_run(lab, ann, request)["refusal"]
        assert ("10.0 MB" in refusal, "variable_genes" in refusal) == (True, True)
        with lab.working(), pytest.raises(ServerError, match="variable_genes") as refused:
            ann.submit(**request)
        assert (refused.value.status, ann.call("GET", "/runs")["total"]) == (422, 0)


def test_the_memory_estimate_counts_the_edges_that_there_can_be(lab):
    ann = lab.user("ann")
    request = lab.example(ann)
    few, all_pairs, more = (
        dry_run(lab, ann, request | {"max_edges": count})["estimate"]["memory"] for count in (100, 10**5, 10**6)
    )
    assert few + 100_000 < all_pairs == more


def test_one_key_makes_one_run_even_when_sent_at_once(either_lab):
    lab, ann, bob = either_lab, either_lab.user("ann"), either_lab.user("bob")
    request = lab.example(ann)
    with ThreadPoolExecutor(6) as pool:
        (run,) = set(pool.map(lambda _: ann.submit(key="k", **request), range(6)))
    assert count(lab, Job, kind="prepare") == 1
    with pytest.raises(ServerError, match="different run"):
        ann.submit(key="k", **request | {"seed": 1})
    assert bob.submit(key="k", **lab.example(bob)) != run


def test_one_persons_many_runs_do_not_hold_up_anothers_one(either_lab):
    lab, ann, bob = either_lab, either_lab.user("ann"), either_lab.user("bob")
    many, one = lab.example(ann), lab.example(bob)
    runs = [ann.submit(**many) for _ in range(6)]
    while ann.call("GET", f"/runs/{runs[0]}")["state"] != "succeeded":
        lab.do(lab.claim())
    run = bob.submit(**one)
    for _ in ("prepare", "finish"):
        lab.do(lab.claim())
    assert bob.call("GET", f"/runs/{run}")["state"] == "succeeded"


def test_each_job_is_claimed_once_however_many_ask(either_lab):
    ann = either_lab.user("ann")
    for _ in range(12):
        ann.call("POST", "/datasets/pasted", json={"text": "a"})
    with ThreadPoolExecutor(6) as pool:
        claims = list(filter(None, pool.map(either_lab.claim, map(str, range(24)))))
    claims += iter(either_lab.claim, None)
    assert len(claims) == len({claim.job_id for claim in claims}) == 12


def finishing(lab, client):
    """A new run, and the claim on its last job."""
    run = client.submit(**lab.example(client))
    lab.do(lab.claim())
    return run, lab.claim()


def expire(lab):
    with lab.here.sessions.begin() as session:
        assert job_table.expired(session) == []
        session.execute(update(Job).filter_by(state="running").values(lease_until=0))
        (claim,) = job_table.expired(session)
        assert job_table.reap(session, claim)


def test_a_worker_that_lost_its_job_can_write_nothing(either_lab):
    lab, ann = either_lab, either_lab.user("ann")
    run, stale = finishing(lab, ann)
    expire(lab)
    fresh = lab.claim()
    lab.do(stale)
    assert count(lab, StoredNetwork) == 0
    lab.do(fresh)
    lab.do(stale)
    assert (ann.wait(run)["state"], count(lab, StoredNetwork)) == ("succeeded", 1)


def test_a_lease_runs_out_by_itself_and_a_late_renewal_still_saves_it(either_lab):
    lab, ann = either_lab, either_lab.user("ann")
    ann.call("POST", "/datasets/pasted", json={"text": "a"})
    claim = lab.claim(lease=0.05)

    def apply(action, *arguments):
        with lab.here.sessions.begin() as session:
            return action(session, *arguments)

    assert until(lambda: apply(job_table.expired)) == [claim]
    assert apply(job_table.renew, claim, 0.5, 600)
    assert (apply(job_table.reap, claim), count(lab, Job, state="running", losses=0)) == (False, 1)
    assert apply(job_table.renew, claim, 0.5, 0.05)
    until(lambda: apply(job_table.reap, claim))
    assert (apply(job_table.renew, claim, 0.5, 600), count(lab, Job, state="queued", losses=1)) == (False, 1)


@pytest.mark.parametrize(("problem", "words"), [(None, "No worker"), ("cannot reach the queue", "cannot reach")])
def test_a_run_that_no_worker_can_take_promises_no_time(lab, problem, words):
    ann = lab.user("ann")
    run, claim = finishing(lab, ann)
    with lab.here.sessions.begin() as session:
        session.add(Worker(name="test", slots=1, threads=1, memory=0, warm=True, seen=time.time() + 3600))
    assert (ann.call("GET", f"/runs/{run}")["seconds_left"] > 0, ann.call("GET", "/problems")) == (True, [])
    with lab.here.sessions.begin() as session:
        job_table.release(session, claim)
        session.execute(update(Worker).values(problem=problem) if problem else delete(Worker))
    shown = ann.call("GET", f"/runs/{run}")
    assert (shown["stage"], shown["seconds_left"]) == ("Waiting for a worker to start", None)
    assert words in ann.call("GET", "/problems")[0]


def test_a_run_that_its_preparing_job_finishes_shows_its_progress(lab):
    ann = lab.user("ann")
    run = ann.submit(**lab.example(ann, "activity") | {"method": "activity"})
    claim = lab.claim()
    with lab.here.sessions.begin() as session:
        session.add(Worker(name="test", slots=1, threads=1, memory=0, warm=True, seen=time.time() + 3600))
        session.execute(update(Run).values(estimate={"seconds": 9, "memory": 1, "memory_limit": 2}))
        job_table.start_run(session, run)
        job_table.renew(session, claim, 0.4, 600)
    shown = ann.call("GET", f"/runs/{run}")
    assert (claim.kind, shown["stage"], shown["progress"]) == ("prepare", "Scoring the regulators", 0.4)
    assert shown["seconds_left"] > 0


def test_a_run_that_its_preparing_job_finishes_counts_as_started(lab):
    ann = lab.user("ann")
    run = ann.submit(**lab.example(ann, "activity") | {"method": "activity"})
    lab.do(lab.claim())
    shown = ann.call("GET", f"/runs/{run}")
    assert shown["state"] == "succeeded"
    assert shown["created_at"] <= shown["started_at"] <= shown["finished_at"]


def test_nothing_needs_the_returning_clause_that_sqlite_lacked_before_3_35(lab):
    statements, dialect = [], lab.here.engine.dialect
    dialect.insert_returning = dialect.update_returning = dialect.delete_returning = False
    event.listen(lab.here.engine, "before_cursor_execute", lambda *given: statements.append(given[2]))
    ann = lab.user("ann")
    ann.call("DELETE", f"/runs/{lab.network(ann)['id']}")
    assert any(statement.startswith("DELETE FROM files") for statement in statements)
    assert [statement for statement in statements if "RETURNING" in statement] == []


def test_a_job_that_loses_its_worker_twice_fails(lab):
    ann = lab.user("ann")
    run, _ = finishing(lab, ann)
    expire(lab)
    lab.claim()
    expire(lab)
    with pytest.raises(ServerError, match="stopped twice"):
        ann.wait(run)


def test_cancelling_and_finishing_at_once_ends_a_run_one_way(either_lab):
    lab, ann = either_lab, either_lab.user("ann")
    for _ in range(2):
        run, claim = finishing(lab, ann)
        with ThreadPoolExecutor(1) as pool:
            doing = pool.submit(lab.do, claim)
            told = ann.cancel(run)["state"]
            doing.result()
        assert ann.cancel(run)["state"] == told
        assert count(lab, StoredNetwork, run_id=run) == {"succeeded": 1, "cancelled": 0}[told]


def test_a_run_split_into_jobs_gives_the_same_edges(lab, monkeypatch):
    ann = lab.user("ann")
    whole = lab.network(ann, method="consensus")
    held = lab.files()
    monkeypatch.setattr(splitting, "LONGEST_JOB", 1e-9)
    split = lab.network(ann, method="consensus")
    assert count(lab, Job, run_id=whole["id"], kind="tasks") == 0 < count(lab, Job, run_id=split["id"], kind="tasks")
    assert export(ann, split["id"]) == export(ann, whole["id"])
    lab.here.store.collect()
    assert lab.files() == held


@given(st.data(), st.lists(st.floats(0, 100), max_size=30), st.integers(1, 8), st.integers(1, 8))
def test_batches_hold_each_task_once_and_after_what_it_reads(data, seconds, slots, threads):
    tasks = []
    for number, cost in enumerate(seconds):
        after = data.draw(st.sets(st.sampled_from([task.name for task in tasks]), max_size=3)) if tasks else ()
        tasks.append(Task(name=str(number), run=None, seconds=cost, after=tuple(after)))
    batches = splitting.split(Plan(finish=None, seconds=0, memory=0, tasks=tuple(tasks)), slots, threads)
    assert not batches or sorted(int(name) for batch in batches for name in batch.tasks) == list(range(len(tasks)))
    for place, batch in enumerate(batches):
        assert all(earlier < place for earlier in batch.after)
        done = {name for earlier in batch.after for name in batches[earlier].tasks}
        assert all(set(tasks[int(name)].after) <= done for name in batch.tasks)
