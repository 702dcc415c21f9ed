#!/usr/bin/env python3
"""Makes a place in this process, counts what is in each of its spaces, and saves it.

usage: make_place.py PROMPT FOLDER
"""

import sys
from collections import Counter

import diorama

prompt, folder = sys.argv[1:]
scene = diorama.scene(prompt, seed=1)
for space, count in Counter(thing.space for thing in scene.placements).items():
    print(f"{space}: {count} things")
scene.save(folder, formats=["json", "glb"])
