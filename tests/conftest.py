import os
import sys
import tempfile
from functools import partial
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings
from jupyter_client import KernelManager

from tests.warm_kernels import warm_kernels
from tools.browser import KERNEL_TRANSPORT
from tools.refresh_notebooks import run

# Many containers forbid bytecode. Each kernel and command would then compile pandas anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# The workers already fill the cores, and a numerical library's idle threads spin.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.filter_too_much],
)
settings.register_profile(
    "deep", settings.get_profile("quick"), derandomize=False, max_examples=5000
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_configure(config):
    """Give every kernel KERNEL_TRANSPORT. This is a patch, since nbval has no option for it."""
    usual_init = KernelManager.__init__

    def init(manager, **options):
        sockets = f"{tempfile.gettempdir()}/kernel-{uuid4().hex}"
        usual_init(manager, **options, transport="ipc", ip=sockets)

    if KERNEL_TRANSPORT == "ipc":
        KernelManager.__init__ = init


@pytest.fixture(scope="session")
def jupyter_path():
    with warm_kernels() as folder:
        yield folder


@pytest.fixture
def run_notebook(jupyter_path, monkeypatch):
    """A function that executes the notebook at a path, in a folder, and returns it."""
    monkeypatch.setenv("JUPYTER_PATH", jupyter_path)
    return partial(run, kernel="python3")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a browser test spends much of its time waiting."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(items):
    for item in items:
        if in_browser := item.path.parent.name == "browser":
            item.add_marker(pytest.mark.browser)
        if in_browser or item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.slow)
