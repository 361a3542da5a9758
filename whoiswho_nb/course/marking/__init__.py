"""How any answer is read and marked. Nothing here knows a lesson, a file or a widget."""
