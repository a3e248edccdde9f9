"""Runs `corpsman` with its time of day off by the seconds in the file that SHIFT names, which a test may change.

Its timers are left alone, as they are when a machine sleeps or its clock is set.
"""

import datetime
import os
import sys
from pathlib import Path

real = datetime.datetime


class Shifted(real):
    @classmethod
    def now(cls, tz=None):
        return real.now(tz) + datetime.timedelta(seconds=float(Path(os.environ["SHIFT"]).read_text()))


if __name__ == "__main__":
    datetime.datetime = Shifted
    from bot.cli import main

    sys.exit(main())
