"""The five explorers. Each is a function from its controls to a `panel.View`."""
