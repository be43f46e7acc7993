"""Time expressions: found in tokens without context, then resolved against one."""

from tkg.language.times.expression import ResolvedTime, TimeExpression
from tkg.language.times.finding import find_times
from tkg.language.times.meaning import TimeContext
from tkg.language.times.mentions import find_mentions
from tkg.language.times.periods import read_period

__all__ = ["ResolvedTime", "TimeContext", "TimeExpression", "find_mentions", "find_times", "read_period"]
