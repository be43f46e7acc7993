"""A proposition, a reference and a timeline in; a finding out. Nothing here reads text."""

from tkg.verifier.checking import accepted, check
from tkg.verifier.stated_dates import check_date

__all__ = ["accepted", "check", "check_date"]
