"""Text, formulas, figures and reports. Only `figures` and `report` load matplotlib."""
