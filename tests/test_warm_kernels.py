import nbformat
import psutil
import pytest

pytestmark = pytest.mark.slow


def test_each_kernel_is_new_works_in_its_own_folder_and_ends(run_notebook, tmp_path):
    source = """import os, sys, numpy
print(os.getpid(), "whoiswho_nb" in sys.modules, hasattr(numpy, "left_behind"), os.getcwd())
import whoiswho_nb
numpy.left_behind = True"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    nbformat.write(notebook, path := tmp_path / "probe.ipynb")
    for folder in tmp_path / "first", tmp_path / "second":
        folder.mkdir()
        pid, _, seen = run_notebook(path, folder).cells[0].outputs[0].text.partition(" ")
        assert seen == f"False False {folder}\n"
        kernels = [process for process in psutil.process_iter() if process.pid == int(pid)]
        assert psutil.wait_procs(kernels, timeout=30)[1] == []
