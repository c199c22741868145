"""Prometheus metrics, and a log line for each request."""

import logging
import time
from collections.abc import Iterator
from http import HTTPMethod

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from regloom.server.installation import Installation
from regloom.server.operations.status import status

logger = logging.getLogger(__name__)


class Metrics(Collector):
    def __init__(self, here: Installation) -> None:
        self._here = here
        self.registry = CollectorRegistry()
        labels = ["method", "operation", "status"]
        self.requests = Histogram("regloom_request_seconds", "Time to answer", labels, registry=self.registry)
        ProcessCollector(registry=self.registry)
        self.registry.register(self)

    def collect(self) -> Iterator[GaugeMetricFamily]:
        with self._here.sessions() as session:
            now = status(session, self._here)
        for name, meaning, value in [
            ("workers", "Workers that can take jobs", sum(not worker.problem for worker in now.workers)),
            ("jobs_queued", "Jobs waiting", sum(user.queued for user in now.queue)),
            ("jobs_running", "Jobs running", sum(user.running for user in now.queue)),
            ("runs_stalled", "Runs that lost their worker, or that no worker could take", now.stalled),
            ("queue_wait_seconds", "Age of the oldest waiting job", max([0, *(u.longest_wait for u in now.queue)])),
            ("disk_free_bytes", "Free space for the data folder", now.disk.free),
            ("stored_bytes", "Size of the files and networks", now.disk.files + now.disk.networks),
        ]:
            yield GaugeMetricFamily(f"regloom_{name}", meaning, value)
        runs = GaugeMetricFamily("regloom_runs", "Runs in each state", labels=["state"])
        for state, count in now.runs.items():
            runs.add_metric([state], count)
        yield runs


class Measuring:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self.app, self.metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        start, answer = time.perf_counter(), 500

        async def note_status(message: Message) -> None:
            nonlocal answer
            answer = message.get("status", answer)
            await send(message)

        try:
            return await self.app(scope, receive, note_status)
        finally:
            seconds, method = time.perf_counter() - start, scope["method"]
            operation = getattr(scope.get("route"), "name", "other")
            known = method if method in HTTPMethod.__members__ else "other"
            self.metrics.requests.labels(known, operation, answer).observe(seconds)
            # No query string, which may hold a link's secret or the genes that someone works on.
            about = {"status": answer, "seconds": round(seconds, 4), "client": (scope.get("client") or [None])[0]}
            logger.info("%s %a", method, scope["path"], extra=about)
