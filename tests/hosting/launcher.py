"""`ninthbox`, with dice that a test can load. The product itself has no way to fix a die.

Usage: python launcher.py DICE_FILE [ninthbox's arguments]. The file holds one digit for each face.
"""

import sys
from pathlib import Path

from ninthbox.chance import RealChance
from ninthbox.cli import main

dice = Path(sys.argv[1])
real_die = RealChance.die


def loaded_die(chance):
    faces = dice.read_text()
    if not faces:
        return real_die(chance)
    dice.write_text(faces[1:])
    return int(faces[0])


RealChance.die = loaded_die
main(sys.argv[2:], prog_name="ninthbox")
