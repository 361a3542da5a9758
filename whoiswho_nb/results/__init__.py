"""What the public functions return, a file each, with the HTML report and the CSV exports."""

from whoiswho_nb.results.audit import Audit
from whoiswho_nb.results.checked import Checked
from whoiswho_nb.results.comparison import Comparison
from whoiswho_nb.results.result import Result

__all__ = ["Audit", "Checked", "Comparison", "Result"]
