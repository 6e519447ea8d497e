"""Puts the trials together: what they found, what is excused, and what they missed."""

from games.checks.report.check_report import CheckReport

__all__ = ["CheckReport"]
