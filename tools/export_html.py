"""Export the course, with its stored outputs, as linked HTML pages."""

import argparse
import base64
import html
import re
from pathlib import Path

import nbformat
from nbconvert import HTMLExporter

from tools.refresh_notebooks import NOTEBOOKS


def _with_pictures_inline(path: Path) -> nbformat.NotebookNode:
    """nbconvert embeds no figure from another folder, and ignores the alt text of an output."""

    def embed(link: re.Match[str]) -> str:
        content = (path.parent / link[1]).read_bytes()
        return f"](data:image/png;base64,{base64.b64encode(content).decode()})"

    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        cell.source = re.sub(r"\]\((\.\./figures/\w+\.png)\)", embed, cell.source)
        for output in cell.get("outputs", []):
            if png := output.get("data", {}).get("image/png"):
                alt = html.escape(output.metadata["image/png"]["alt"])
                output.data = {"text/html": f'<img src="data:image/png;base64,{png}" alt="{alt}">'}
    return notebook


def export(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    exporter = HTMLExporter()
    for path in NOTEBOOKS:
        notebook = _with_pictures_inline(path)
        resources = {"metadata": {"name": path.stem}}
        page, _ = exporter.from_notebook_node(notebook, resources)
        page = re.sub(r'(href="\w+)\.ipynb', r"\1.html", page)
        (folder / f"{path.stem}.html").write_text(page, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("build/course"))
    folder = parser.parse_args().folder
    export(folder)
    print(f"Open {folder / NOTEBOOKS[0].stem}.html")


if __name__ == "__main__":
    main()
