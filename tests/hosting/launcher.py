"""`ninthbox`, with dice that a test can load. The product itself has no way to fix a die.

Usage: python launcher.py DICE_FILE [ninthbox's arguments]. The file holds one digit for each face.
With CLOCK_STEP set, the clock moves on by that many milliseconds each time that it is read.
A file named "clock" beside DICE_FILE holds the days by which the clock is ahead.
INTERVALS is a JSON object of constants to shorten, such as {"app.SWEEP_SECONDS": 0.1}.
"""

import importlib
import itertools
import json
import os
import sys
import time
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
if step := os.environ.get("CLOCK_STEP"):
    time.time_ns = itertools.count(time.time_ns(), int(step) * 1_000_000).__next__
if (clock := dice.with_name("clock")).exists():
    true_time = time.time_ns
    time.time_ns = lambda: true_time() + int(float(clock.read_text()) * 86_400e9)
for path, seconds in json.loads(os.environ.get("INTERVALS", "{}")).items():
    module, _, name = f"ninthbox.{path}".rpartition(".")
    constants = vars(importlib.import_module(module))
    assert name in constants, path
    constants[name] = seconds
main(sys.argv[2:], prog_name="ninthbox")
