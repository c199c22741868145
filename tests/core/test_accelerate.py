import threading

import pytest

from regloom.core import accelerate
from regloom.core.context import Context


class Accelerate(threading.local):
    """What macOS 15 offers: a setting for each thread, which starts as 0, for many threads."""

    setting = 0

    def BLASGetThreading(self):
        return self.setting

    def BLASSetThreading(self, setting):
        self.setting = setting


@pytest.mark.parametrize("threads", [1, 3])
def test_every_block_finds_accelerate_on_one_thread_and_the_caller_keeps_its_own_setting(monkeypatch, threads):
    library = Accelerate()
    monkeypatch.setattr(accelerate, "_library", lambda: library)
    assert list(Context(threads=threads).map(lambda _: library.setting, range(6))) == [1] * 6
    assert library.setting == 0
