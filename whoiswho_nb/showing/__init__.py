"""A score as text, formulas, pictures, pages and files. Only drawing loads matplotlib."""
