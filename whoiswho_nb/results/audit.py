"""What `audit` returns."""

from whoiswho_nb.auditing import wording as audit_wording
from whoiswho_nb.auditing.trials import Audited


class Audit:
    """What an audit found. It is true if the scorer passed.

    Attributes
    ----------
    passed : bool
    looks_like : str or None
        The key of the look-alike that the scorer computes.
    counterexample : (truth, prediction) or None
        The smallest case on which it failed.
    error : Exception or None
        What it raised on that case.
    """

    def __init__(self, audited: Audited) -> None:
        self._audited = audited
        self.passed = not audited.failures
        self.looks_like = audited.looks_like
        self.counterexample = audited.counterexample
        self.error = audited.error

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return audit_wording.as_text(self._audited)
