"""Export the course, with its stored outputs, as linked HTML pages."""

import argparse
import html
import re
from pathlib import Path

import nbformat
from nbconvert import HTMLExporter

from tools.refresh_notebooks import NOTEBOOKS


def _with_alt_text(notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
    """nbconvert ignores the alt text of an output, so each picture becomes an img element."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if png := output.get("data", {}).get("image/png"):
                alt = html.escape(output.metadata["image/png"]["alt"])
                output.data = {"text/html": f'<img src="data:image/png;base64,{png}" alt="{alt}">'}
    return notebook


def export(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    exporter = HTMLExporter(embed_images=True)
    for path in NOTEBOOKS:
        notebook = _with_alt_text(nbformat.read(path, as_version=4))
        resources = {"metadata": {"name": path.stem, "path": str(path.parent)}}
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
