#!/usr/bin/env python3
"""Asks a gateway for a room over HTTP, and loads its models, as a game server would.

usage: room_client.py HOST:PORT PROMPT SEED MODEL_FOLDER
"""

from __future__ import annotations

import hashlib
import json
import os
import sys
import time
from http import HTTPStatus
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

# The deadline reaches the workers, which stop when nobody is waiting any more.
DEADLINE_SECONDS = 60
ATTEMPTS = 4
WORTH_RETRYING = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)

Message = dict[str, Any]


def post(gateway: HTTPConnection, path: str, message: Message) -> bytes:
    for attempt in range(1, ATTEMPTS + 1):
        gateway.request("POST", f"{path}?timeout_ms={DEADLINE_SECONDS * 1000}",
                        json.dumps(message).encode(), {"Content-Type": "application/json"})
        response = gateway.getresponse()
        body = response.read()
        if response.status == HTTPStatus.OK:
            return body
        if response.status not in WORTH_RETRYING or attempt == ATTEMPTS:
            break
        time.sleep(float(response.getheader("Retry-After", "1")))
    raise RuntimeError(json.loads(body)["message"])


def load_models(gateway: HTTPConnection, scene: Message, folder: Path) -> int:
    """What a hash names never changes, so each model is fetched once, for all rooms.

    Returns how many were new.
    """
    folder.mkdir(parents=True, exist_ok=True)
    fetched = 0
    for model in scene["models"]:
        file = folder / f"{model['hash']}.glb"
        if file.exists():
            continue
        glb = post(gateway, "/v1/models", model)
        if hashlib.sha256(glb).hexdigest()[:32] != model["hash"]:
            raise RuntimeError(f"the model of {model['name']} does not match its hash")
        draft = folder / f".draft-{os.getpid()}"
        draft.write_bytes(glb)
        draft.replace(file)
        fetched += 1
    return fetched


def spawn(placement: Message, model: Path) -> None:
    """Here a game would add an instance of the model: turned by `yaw` about +Y, then moved."""
    at = placement["position"]
    print(placement["id"], f"{at['x']:g} {at['y']:g} {at['z']:g}", f"{placement['yaw']:g}", model,
          sep="\t")


def main(address: str, prompt: str, seed: int, folder: Path) -> None:
    gateway = HTTPConnection(address, timeout=DEADLINE_SECONDS + 1)
    scene = json.loads(post(gateway, "/v1/scenes", {"prompt": prompt, "seed": seed}))
    fetched = load_models(gateway, scene, folder)
    for placement in scene["placements"]:
        spawn(placement, folder / f"{placement['model']}.glb")
    print(f"fetched {fetched} of {len(scene['models'])} models", file=sys.stderr)


if __name__ == "__main__":
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    try:
        main(sys.argv[1], sys.argv[2], int(sys.argv[3]), Path(sys.argv[4]))
    except (OSError, RuntimeError, ValueError) as error:
        sys.exit(str(error))
