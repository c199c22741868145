import os
import subprocess
import sys

CALLEE = """
from regloom.core.kernels import kernel
@kernel
def scale(x):
    return {factor} * x
"""
CALLER = """
from regloom.core.kernels import kernel
from trial.callee import scale
from trial.constants import OFFSET
@kernel
def outer(x):
    return scale(x) + OFFSET
"""
# Importing afresh stands for a new process: a new kernel object knows only what is in the cache on disk.
SCRIPT = """
import importlib, numba, pathlib, pickle, sys
for factor, offset in [(2, 0), (2, 0), (3, 0), (3, 100)]:
    pathlib.Path("trial/callee.py").write_text(sys.argv[1].format(factor=factor))
    pathlib.Path("trial/constants.py").write_text(f"OFFSET = {offset}")
    for name in [name for name in sys.modules if name.startswith("trial")]:
        del sys.modules[name]
    importlib.invalidate_caches()
    outer = importlib.import_module("trial.caller").outer
    print(outer(1), "cached" if outer.stats.cache_hits else "compiled")
for index in pathlib.Path("cache").glob("**/*.nbi"):
    index.write_bytes(pickle.dumps(numba.__version__) + b"ctrial.caller\\nRenamedSince\\n.")
del sys.modules["trial.caller"]
print(importlib.import_module("trial.caller").outer(1), "despite an index that names a lost class")
"""


def test_a_kernel_is_compiled_again_just_when_a_callee_or_constant_in_another_file_changes(tmp_path):
    (tmp_path / "trial").mkdir()
    (tmp_path / "trial" / "caller.py").write_text(CALLER)
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    command = [sys.executable, "-B", "-c", SCRIPT, CALLEE]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    expected = ["2 compiled", "2 cached", "3 compiled", "103 compiled", "103 despite an index that names a lost class"]
    assert done.stdout.splitlines() == expected, done.stderr
