"""Time expressions: found in tokens without context, then resolved against one."""

from tkg.language.times.expression import ResolvedTime, TimeExpression
from tkg.language.times.mentions import find_mentions
from tkg.language.times.periods import read_period
from tkg.language.times.resolution import TimeContext
from tkg.language.times.search import find_times

__all__ = ["ResolvedTime", "TimeContext", "TimeExpression", "find_mentions", "find_times", "read_period"]
