"""The servers and kernels that the tests start, which several workers do at the same moment."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection

import nbformat
import pytest
from playwright.sync_api import expect

from tools.browser import running_lab

# Jupyter chooses a free port before `start`, and takes it only afterwards.
WAIT_UNTIL_BOTH_HAVE_CHOSEN = """
import pathlib, time
from jupyter_server.serverapp import ServerApp

class Waiting(ServerApp):
    def start(self):
        pathlib.Path("chosen").touch()
        while len(list(pathlib.Path("..").glob("*/chosen"))) < 2:
            time.sleep(0.05)
        super().start()

Waiting.launch_instance()
"""
TRANSPORT = "import ipykernel; print(ipykernel.get_connection_info(unpack=True)['transport'])"


def test_two_servers_that_start_together_each_answer_to_their_own_token(tmp_path):
    launch = [sys.executable, "-c", WAIT_UNTIL_BOTH_HAVE_CHOSEN, "--allow-root"]
    servers = [running_lab(tmp_path / name, launch) for name in ("first", "second")]
    with ExitStack() as running, ThreadPoolExecutor() as threads:
        for lab in list(threads.map(running.enter_context, servers)):
            connection = HTTPConnection("localhost", lab.info["port"])
            connection.request("GET", f"/api/status?token={lab.info['token']}")
            assert connection.getresponse().status == 200


@pytest.mark.skipif(sys.platform != "linux", reason="kernels use Unix sockets only on Linux")
def test_kernels_have_no_ports_to_race_for(lab, page, run_notebook, tmp_path):
    lab.run_cells(page, TRANSPORT)
    expect(page.locator(".jp-OutputArea-output")).to_have_text("ipc")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(TRANSPORT)])
    nbformat.write(notebook, path := tmp_path / "transport.ipynb")
    assert run_notebook(path, tmp_path).cells[0].outputs[0].text == "ipc\n"
