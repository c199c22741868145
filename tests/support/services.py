"""Real PostgreSQL, Redis, `regloom serve` and `regloom worker`, as processes on free loopback ports."""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import httpx
import psutil
import psycopg
import pytest

from regloom.client import Client

REGLOOM = [sys.executable, "-m", "regloom"]
PASSWORD = "a password for tests"


def program(name):
    """The path of a program. Without it the test is skipped, unless REGLOOM_TEST_REQUIRE_SERVICES=1."""
    folders = [os.environ["PATH"], *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))]
    if found := shutil.which(name, path=os.pathsep.join(folders)):
        return found
    refuse = pytest.fail if os.environ.get("REGLOOM_TEST_REQUIRE_SERVICES") == "1" else pytest.skip
    return refuse(f"{name} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def until(condition, seconds=300):
    """The condition's first true value. The limit is generous: it only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


class Service:
    """A process that can be stopped, killed and started again."""

    stop_signal = signal.SIGTERM

    def __init__(self, command, log, **options):
        self.command, self.log, self.options = command, log, options
        self.start()

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self.options
            )
        until(lambda: self.process.poll() is not None or self.is_up())
        assert self.process.poll() is None, self.log.read_text()

    def is_up(self):
        return True

    def family(self):
        with suppress(psutil.NoSuchProcess):
            own = psutil.Process(self.process.pid)
            return [own, *own.children(recursive=True)]
        return []

    def kill(self, *, family=True):
        """As a power cut would, or with `family=False` only the process itself."""
        for process in self.family()[: None if family else 1] if self.process.poll() is None else ():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()

    def close(self):
        self.process.send_signal(self.stop_signal)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(30)
        self.kill()


class Postgres(Service):
    stop_signal = signal.SIGINT

    def __init__(self, folder):
        # PostgreSQL refuses to run as root.
        owner = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}
        if owner:
            shutil.chown(folder, "nobody")
        self.port, data = free_port(), str(folder / "data")
        initdb = [program("initdb"), data, "-U", "regloom", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"]
        subprocess.run(initdb, check=True, capture_output=True, cwd=folder, **owner)
        command = [program("postgres"), "-D", data, "-p", str(self.port), "-h", "127.0.0.1", "-k", "", "-F"]
        super().__init__(command, folder / "log", cwd=folder, **owner)

    def is_up(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self._url("postgres")):
            return True
        return False

    def crash(self):
        """Stop at once with no checkpoint, so that the next start must recover."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def new_database(self):
        name = f"test_{secrets.token_hex(4)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, database):
        return f"postgresql://regloom@127.0.0.1:{self.port}/{database}"


class Redis(Service):
    """It saves nothing, so a restart loses its queue."""

    def __init__(self, folder):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        command = [program("redis-server"), "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        super().__init__(command, folder / "redis.log", cwd=folder)

    def is_up(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False


class Server(Service):
    def __init__(self, folder, environment, regloom=REGLOOM):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        super().__init__([*regloom, "serve", "--port", str(port)], folder / "server.log", env=environment)

    def is_up(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/api/v1/health", timeout=60, verify=False).is_success
        return False


class SmallDisk(Service):
    """A file system of 64 MB, which only the commands that start with `enter` can see."""

    MOUNT = ("unshare", "--map-root-user", "--mount", "sh", "-c")

    def __init__(self, folder):
        self.folder = folder / "disk"
        self.folder.mkdir()
        script = 'mount -t tmpfs -o size=64m tmpfs "$0" && touch "$0/mounted" && exec sleep infinity'
        super().__init__([*self.MOUNT, script, str(self.folder)], folder / "disk.log")
        self.enter = ["nsenter", f"--target={self.process.pid}", "--user", "--mount", "--preserve-credentials"]

    @classmethod
    def is_possible(cls):
        trial = [*cls.MOUNT, 'mount -t tmpfs tmpfs "$0"', tempfile.gettempdir()]
        return shutil.which("unshare") and subprocess.run(trial, capture_output=True).returncode == 0

    @property
    def inside(self):
        return Path(f"/proc/{self.process.pid}/root{self.folder}")

    def is_up(self):
        with suppress(OSError):
            return (self.inside / "mounted").exists()
        return False

    def fill(self):
        with suppress(OSError), (self.inside / "filling").open("ab", buffering=0) as file:
            while True:
                file.write(bytes(2**16))

    def free(self):
        (self.inside / "filling").unlink(missing_ok=True)


@dataclass
class Deployment:
    """A server, with its workers if it has a broker."""

    folder: Path
    environment: dict
    stack: ExitStack
    regloom: list
    server: Server = None
    redis: Redis = None
    workers: list = field(default_factory=list)

    @property
    def url(self):
        return self.server.url

    @property
    def data_dir(self):
        return Path(self.environment["REGLOOM_DATA_DIR"])

    def add_worker(self, *arguments):
        log = self.folder / f"worker{len(self.workers)}.log"
        self.workers.append(self.keep(Service([*self.regloom, "worker", *arguments], log, env=self.environment)))

    def keep(self, service):
        return self.stack.enter_context(closing(service))

    def command(self, *arguments, stdin=""):
        command = [*self.regloom, *arguments]
        done = subprocess.run(command, env=self.environment, input=stdin, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def client(self, token=None):
        return self.stack.enter_context(Client(self.url, token))

    def administrator(self, name="admin"):
        """Make an administrator, whose password is PASSWORD, and give a client with their token."""
        self.command("users", "add", name, "--admin", stdin=PASSWORD)
        return self._with_token("/auth/login", {"name": name, "password": PASSWORD})

    def invite(self, administrator, name):
        secret = administrator.call("POST", "/admin/users", json={"name": name})["secret"]
        return self._with_token("/auth/invitation", {"password": PASSWORD}, {"Authorization": f"Bearer {secret}"})

    def events(self, message, **fields):
        """The log lines of the server and its workers that say this, each with the `service` that wrote it."""
        lines = [
            json.loads(line) | {"service": service}
            for service in (self.server, *self.workers)
            for line in service.log.read_text().split("\n")[:-1]
            if line.startswith("{")
        ]
        return [line for line in lines if line["message"] == message and fields.items() <= line.items()]

    def wait_until_warm(self, administrator):
        def warm():
            workers = administrator.call("GET", "/admin/status")["workers"]
            return sum(worker["warm"] for worker in workers) >= max(1, len(self.workers))

        until(warm, 600)

    def _with_token(self, path, body, headers=None):
        browser = self.client()
        browser.call("POST", path, json=body, headers=headers)
        return self.client(
            browser.call("POST", "/tokens", json={"name": "test"}, headers={"Origin": self.url})["secret"]
        )


@contextmanager
def deploy(folder, *, postgres=None, workers=0, disk=None, **settings):
    """Embedded by default. With `postgres` and `workers`, a lab server. `settings` are REGLOOM_ settings."""
    folder.mkdir(parents=True, exist_ok=True)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("REGLOOM_")}
    with ExitStack() as stack:
        deployment = Deployment(folder, environment, stack, [*(disk.enter if disk else ()), *REGLOOM])
        given = {"data_dir": (disk.folder if disk else folder) / "data", "resources_url": folder / "no-mirror"}
        if postgres:
            deployment.redis = deployment.keep(Redis(folder))
            given |= {"database_url": postgres.new_database(), "broker_url": deployment.redis.url}
        environment |= {f"REGLOOM_{name.upper()}": str(value) for name, value in (given | settings).items()}
        for _ in range(workers):
            deployment.add_worker()
        deployment.server = deployment.keep(Server(folder, environment, deployment.regloom))
        yield deployment


@contextmanager
def run_postgres():
    # Not under pytest's folder, which another user cannot enter.
    with tempfile.TemporaryDirectory(prefix="regloom-postgres-") as folder, closing(Postgres(Path(folder))) as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    with run_postgres() as server:
        yield server


@pytest.fixture(scope="session")
def embedded(tmp_path_factory):
    """`regloom serve` as one person runs it, shared by the whole test session."""
    with deploy(tmp_path_factory.mktemp("embedded")) as deployment:
        yield deployment
