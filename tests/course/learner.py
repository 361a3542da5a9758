"""What the browser sends to a form when a learner uses it."""


def answer(form, *texts):
    """Mark these answers to the first questions. Gives the form's replies."""
    rest = form.sheet.entries[len(texts) :]
    form.sheet.entries = [[str(text), True] for text in texts] + rest
    return form.sheet.replies


def ask_for(form, event, number=1):
    """Press a question's button for its "hint" or its "solution"."""
    form.sheet._handle_custom_msg({"number": number, "event": event}, [])
