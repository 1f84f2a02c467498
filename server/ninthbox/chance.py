"""Real dice, real ids and the real time."""

import secrets
import time

from ninthbox_rules.dice import SIDES


class RealChance:
    def die(self) -> int:
        return secrets.randbelow(SIDES) + 1

    def token(self) -> str:
        # 66 bits. Ids are in every patch, so they are kept short.
        return secrets.token_urlsafe(9)[:11]


CHANCE = RealChance()


def now() -> int:
    return time.time_ns() // 1_000_000
