"""Markup, notation, colours and the canvas. Only the files that draw load matplotlib."""
