"""`regloom worker`: a Celery worker whose one task is to take jobs from the database."""

import gc

from celery import signals

from regloom.server.installation import Installation
from regloom.server.jobs.dispatch import TASK, Broker
from regloom_worker.supervisor import QUICK_SLOTS, Supervisor

_QUICK_PAUSE = 0.5
"""Seconds between a quick slot's looks at the database, since no message wakes it."""


def run_worker(here: Installation, broker_url: str, slots: int) -> None:
    broker = Broker(broker_url)
    supervisor = Supervisor(here, slots, broker)

    @broker.app.task(name=TASK)
    def take_jobs() -> None:
        """Go on while there is work: between two messages, Celery would leave the slot idle for up to a second."""
        while supervisor.take_job():
            pass

    # With a listener, Celery leaves logging as it is.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    signals.worker_shutting_down.connect(lambda **_: supervisor.stopping.set(), weak=False)
    try:
        # A worker with every slot busy takes no message, so quick jobs need a way in that does not go through Celery.
        for _ in range(QUICK_SLOTS):
            supervisor.poll(quick_only=True, pause=_QUICK_PAUSE)
        # Threads, since each only watches a job process, and the processes of Celery's own pool may not have children.
        worker = broker.app.Worker(
            hostname=supervisor.name,
            pool="threads",
            concurrency=slots,
            quiet=True,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        gc.freeze()  # On an overloaded machine, a collection that walks all that was imported can outlast a lease.
        worker.start()
    finally:
        supervisor.close()
        broker.close()
