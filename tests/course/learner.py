"""What a learner does: use a form as the browser would, and keep copies of earlier lessons."""

import nbformat


def old_copy(path, **record):
    """Write a stand-in for an earlier lesson. Copies of versions 1 and 2 have no `record`."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("# An earlier lesson")])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    notebook.metadata.update({"whoiswho_nb": record} if record else {})
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


def answer(form, *texts):
    """Mark these answers to the first questions. Gives the form's replies."""
    rest = form.sheet.entries[len(texts) :]
    form.sheet.entries = [[str(text), True] for text in texts] + rest
    return form.sheet.replies


def ask_for(form, event, number=1):
    """Press a question's button for its "hint" or its "solution"."""
    form.sheet._handle_custom_msg({"number": number, "event": event}, [])
