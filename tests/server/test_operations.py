"""What an administrator relies on: the Server page's counts, restores, and the limits and settings of a container."""

import re
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from sqlalchemy import select, update

from regloom.server.memory_limit import usable_memory
from regloom.server.models import Job, Worker
from regloom.server.operations.backup import back_up, restore
from regloom.server.settings import Settings
from support.lab import open_lab

ROOT = Path(__file__).parents[2]


def test_runs_are_counted_by_what_is_being_done_with_them(lab):
    admin = lab.user("admin", admin=True)
    request = lab.example(admin, "activity") | {"method": "activity"}
    for _ in range(2):
        admin.submit(**request)

    def counts(change):
        with lab.here.sessions.begin() as session:
            change(session)
        status = admin.call("GET", "/admin/status")
        return status["runs"], status["stalled"], status["queue"][0]["running"]

    worker = Worker(name="test", slots=1, threads=1, memory=0, warm=True, seen=2**40)
    assert counts(lambda _: None) == ({"queued": 2}, 2, 0)
    assert counts(lambda session: session.add(worker)) == ({"queued": 2}, 0, 0)
    assert counts(lambda _: lab.claim()) == ({"running": 1, "queued": 1}, 0, 1)
    assert counts(lambda session: session.execute(update(Job).values(lease_until=0))) == ({"queued": 2}, 1, 0)


def test_a_restore_is_not_held_against_a_job_that_was_running(lab, tmp_path, database_url):
    ann = lab.user("ann")
    run = ann.submit(**lab.example(ann))
    claim = lab.claim()
    back_up(lab.here, tmp_path / "backup.tar")
    with open_lab(tmp_path / "new", database_url=database_url) as new:
        restore(new.here, tmp_path / "backup.tar")
        with new.here.sessions() as session:
            assert session.execute(select(Job.state, Job.losses).filter_by(id=claim.job_id)).one() == ("queued", 0)
        new.drain()
        assert new.user("ann").wait(run)["state"] == "succeeded"


@pytest.mark.parametrize(
    ("groups", "files", "limit"),
    [
        ("0::/", {"memory.max": "2000"}, 2000),
        ("0::/", {"memory.max": "max"}, 8000),
        ("0::/lab/worker", {"lab/worker/memory.max": "max", "lab/memory.max": "4000"}, 4000),
        ("5:cpu:/other\n4:memory:/docker/3f9a", {"memory/memory.limit_in_bytes": "1000"}, 1000),
        ("4:memory:/", {"memory/memory.limit_in_bytes": "9223372036854771712"}, 8000),
        (None, {}, 8000),
    ],
)
def test_jobs_get_no_more_memory_than_their_container_has(tmp_path, monkeypatch, groups, files, limit):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=8000))
    contents = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (contents | ({"proc/self/cgroup": groups} if groups else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert usable_memory(tmp_path) == int(0.85 * limit)


def test_compose_passes_on_every_setting():
    named = {f"REGLOOM_{name.upper()}" for name in Settings.model_fields}
    for path in (ROOT / "backend").rglob("*.py"):
        named |= set(re.findall(r'"(REGLOOM_[A-Z_]+)"', path.read_text()))
    passed = set(re.findall(r"(REGLOOM_\w+): \$\{\1:-\}", (ROOT / "docker-compose.yml").read_text()))
    assert named - passed == {"REGLOOM_DATA_DIR", "REGLOOM_DATABASE_URL", "REGLOOM_BROKER_URL", "REGLOOM_AUTH"}
