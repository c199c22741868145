"""A supervisor in this process, with real children."""

import os
from contextlib import closing
from unittest import mock

import pytest

from regloom.client import ServerError
from regloom_worker.supervisor import Supervisor
from support.lab import open_lab


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    with (
        mock.patch.dict(os.environ),
        open_lab(tmp_path_factory.mktemp("worker"), warm_up=False) as lab,
        closing(Supervisor(lab.here, slots=1)) as supervisor,
    ):
        yield lab, supervisor


@pytest.mark.parametrize(
    ("limit", "words"), [({"job_memory": 10**7}, "limit of 10.0 MB"), ({"job_seconds": 0.2}, "time limit of 0.2")]
)
def test_a_job_is_stopped_at_its_limits(bench, monkeypatch, limit, words):
    lab, supervisor = bench
    ann = lab.user("ann")
    run = ann.submit(**lab.example(ann) | {"method": "boost", "settings": {"bags": 500, "steps": 5000}})
    lab.do(lab.claim())
    monkeypatch.setattr(lab.here, "settings", lab.here.settings.model_copy(update=limit))
    assert supervisor.take_job()
    with pytest.raises(ServerError, match=words):
        ann.wait(run)
    assert not supervisor.take_job()
