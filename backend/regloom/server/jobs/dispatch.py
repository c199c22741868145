"""Telling workers that jobs are waiting. A message that is lost only delays a job until the next sweep."""

import logging
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event, Thread
from typing import TYPE_CHECKING

from regloom.server.settings import Settings

if TYPE_CHECKING:
    from celery import Celery

TASK = "regloom.take_job"

logger = logging.getLogger(__name__)


def celery_app(broker_url: str) -> "Celery":
    from celery import Celery  # An embedded server does without it.

    app = Celery("regloom", broker=broker_url)
    app.conf.update(
        task_default_queue="regloom",
        task_ignore_result=True,
        task_publish_retry=False,
        worker_disable_prefetch=True,
        worker_enable_remote_control=False,
        broker_connection_max_retries=None,
        broker_transport_options={"socket_connect_timeout": 2, "socket_timeout": 10},
    )
    return app


class Broker:
    """A message is a turn, and names no job: the database picks the job, so that the queue can be fair."""

    def __init__(self, broker_url: str) -> None:
        self.app = celery_app(broker_url)
        # No request waits on a broker that is down.
        self._sender = ThreadPoolExecutor(1)

    def wake(self, count: int) -> None:
        self._sender.submit(self._send, count)

    def is_up(self) -> bool:
        try:
            with self.app.connection_for_write() as connection:
                connection.ensure_connection(max_retries=0)
        except Exception:
            return False
        return True

    def close(self) -> None:
        self._sender.shutdown(cancel_futures=True)
        self.app.close()

    def _send(self, count: int) -> None:
        try:
            with self.app.connection_for_write() as connection:
                connection.ensure_connection(max_retries=0)
                for _ in range(count):
                    self.app.send_task(TASK, connection=connection)
        except Exception as error:
            logger.warning("The broker did not answer, so jobs wait for the next sweep: %s", error)


class Runner:
    """The embedded runner's process. It wakes when its input is written to, and stops when that closes."""

    def __init__(self, settings: Settings) -> None:
        self._environment = os.environ | {"REGLOOM_DATA_DIR": str(settings.data_dir)}
        self._closing = Event()
        self._start()
        Thread(target=self._keep_alive, daemon=True).start()

    def wake(self, _: int) -> None:
        with suppress(OSError, ValueError):
            self._input.write(b"\n")

    def is_up(self) -> bool:
        return self._process.poll() is None

    def close(self) -> None:
        self._closing.set()
        self._input.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(10)
        self._process.kill()

    def _start(self) -> None:
        # -P: a module in the user's working folder must not stand in for one of ours.
        command = [sys.executable, "-P", "-m", "regloom_worker.embedded"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0, env=self._environment)
        assert self._process.stdin
        self._input = self._process.stdin

    def _keep_alive(self) -> None:
        while True:
            status = self._process.wait()
            if self._closing.wait(1):
                return
            logger.error("The runner stopped with status %s. Starting another.", status)
            self._input.close()
            self._start()


Dispatcher = Broker | Runner
