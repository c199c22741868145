"""The application in this process, on a real database, with its jobs done on demand."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from threading import Event

from fastapi.testclient import TestClient

from regloom.client import Client
from regloom.server import results
from regloom.server.accounts.credentials import issue
from regloom.server.accounts.users import add_user, find_user
from regloom.server.app import create_app
from regloom.server.installation import Installation
from regloom.server.jobs import job_table
from regloom.server.migrate import migrate
from regloom.server.models import Worker
from regloom.server.networks.service import open_network
from regloom.server.settings import Settings
from regloom_worker.child import Order, do_job, explain

URL = "http://localhost"


class _InProcess(Client):
    def __init__(self, app, token):
        self.url, self.patience = URL, 0
        self.http = TestClient(app, f"{URL}/api/v1", headers={"Authorization": f"Bearer {token}"} if token else {})


class Lab:
    def __init__(self, here):
        self.here = here
        self.app = create_app(here, dispatcher=None)

    def user(self, name, *, admin=False):
        """A client with the token of this user, who is made if need be."""
        with self.here.sessions.begin() as session:
            user = find_user(session, name) or add_user(session, name, is_admin=admin)
            return self.client(issue(session, user, "token")[1])

    def client(self, token=None):
        return _InProcess(self.app, token)

    def claim(self, worker="test", *, quick_only=False, lease=60):
        with self.here.sessions.begin() as session:
            job = job_table.next_job(session, quick_only=quick_only)
            return job and job_table.claim(session, job, worker, lease)

    def do(self, claim):
        with self.here.store.scratch() as scratch:
            try:
                do_job(self.here, Order(claim, scratch, threads=1), lambda _: None)
            except Exception as error:
                ending = explain(error)
                with self.here.sessions.begin() as session:
                    job_table.fail(session, claim, ending.error, refused=ending.refused)

    def drain(self):
        while claim := self.claim():
            self.do(claim)

    @contextmanager
    def working(self):
        """Have a worker do jobs as they come."""
        with self.here.sessions.begin() as session:
            session.merge(Worker(name="test", slots=1, threads=1, memory=0, warm=True, seen=time.time() + 3600))
        stop = Event()

        def work():
            while not stop.wait(0.05):
                self.drain()

        with ThreadPoolExecutor(1) as pool:
            worker = pool.submit(work)
            try:
                yield
            finally:
                stop.set()
            worker.result()

    def upload(self, client, content, kind=None, filename="file.tsv", **fields):
        """The dataset, once it has been read."""
        posted = client.call("POST", "/datasets", files={"file": (filename, content)}, data={"kind": kind, **fields})
        self.drain()
        return client.call("GET", f"/datasets/{posted['id']}")

    def example(self, client, name="steady", **query):
        """A request for a run on an example, whose files have been read."""
        loaded = client.call("POST", f"/examples/{name}", params=query)
        self.drain()
        return {name: value for name, value in loaded["request"].items() if value} | {"method": "correlation"}

    def network(self, client, example="steady", **changes):
        """A finished run of an example. Its `network` is the network's id."""
        run = client.submit(**self.example(client, example) | changes)
        self.drain()
        return client.wait(run)

    def files(self):
        return sorted(path.name for path in self.here.store.folder.iterdir())


@contextmanager
def open_lab(folder, **settings):
    with closing(Installation(Settings(**{"data_dir": folder, "auth": "accounts"} | settings))) as here:
        migrate(here)
        yield Lab(here)


def forget():
    """Networks are cached by id, and some tests open the same ones from several databases."""
    for cached in (open_network, results.load_network, results.load_study):
        cached.cache_clear()
