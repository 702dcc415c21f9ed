"""What is measured of a set of rooms."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

PLACES_NAMED = 3


@dataclass
class Room:
    folder: Path
    place: str
    area: float
    objects: list[str]  # Each is a category.
    placeholders: list[str]
    unplaced: list[str]
    kept: int
    dropped: list[str]  # "chair faces table"
    dropped_between_placed: list[str]
    faults: list[tuple[str, str]] = field(default_factory=list)  # Kind and text.

    @staticmethod
    def read(folder: Path) -> Room:
        scene = json.loads((folder / "scene.json").read_text())
        placed = scene["placements"]
        boxes = {model["hash"] for model in scene["models"] if model["placeholder"]}
        category = {item["id"]: item["category"] for item in placed + scene["unplaced"]}
        left_out = {item["id"] for item in scene["unplaced"]}

        def in_words(relation: dict[str, str]) -> str:
            subject, target = relation["subject"], relation["object"]
            return " ".join(
                [category.get(subject, subject), relation["label"], category.get(target, target)])

        return Room(
            folder=folder,
            place=scene["place"]["name"],
            area=scene["room"]["width"] * scene["room"]["depth"],
            objects=[item["category"] for item in placed],
            placeholders=[item["category"] for item in placed if item["model"] in boxes],
            unplaced=[item["category"] for item in scene["unplaced"]],
            kept=len(scene["kept"]),
            dropped=[in_words(relation) for relation in scene["dropped"]],
            dropped_between_placed=[
                in_words(relation) for relation in scene["dropped"]
                if not left_out & {relation["subject"], relation["object"]}])


def share(part: int, whole: int) -> str:
    return f"{part / max(whole, 1):.1%} ({part} of {whole})"


def kept_share(rooms: list[Room]) -> str:
    kept = sum(room.kept for room in rooms)
    return share(kept, kept + sum(len(room.dropped) for room in rooms))


def print_commonest(title: str, rooms: list[Room], items_of: Callable[[Room], list[str]],
                    top: int) -> None:
    places: dict[str, Counter[str]] = defaultdict(Counter)
    for room in rooms:
        for item in items_of(room):
            places[item][room.place] += 1
    if places and top > 0:
        print(f"\n{title}")
    for item, counts in sorted(places.items(), key=lambda pair: -pair[1].total())[:top]:
        where = ", ".join(place for place, _ in counts.most_common(PLACES_NAMED))
        print(f"{counts.total():6}  {item}  ({where}{', …' * (len(counts) > PLACES_NAMED)})")


def print_places(rooms: list[Room]) -> None:
    print(f"{'place (medians)':24}   m2  objects  kinds  placeholders  unplaced  faults  kept")
    for place in dict.fromkeys(room.place for room in rooms):
        own = [room for room in rooms if room.place == place]
        print(f"{place:24} {median(room.area for room in own):4.0f}"
              f" {median(len(room.objects) for room in own):8.0f}"
              f" {median(len(set(room.objects)) for room in own):6.0f}"
              f" {median(len(room.placeholders) for room in own):13.0f}"
              f" {median(len(room.unplaced) for room in own):9.0f}"
              f" {median(len(room.faults) for room in own):7.0f}  {kept_share(own)}")
    print()


def print_figures(rooms: list[Room], judged: bool, top: int) -> None:
    objects = sum(len(room.objects) for room in rooms)
    unplaced = sum(len(room.unplaced) for room in rooms)
    kinds_of_fault = Counter(kind for room in rooms for kind, _ in room.faults)
    faults = (f"{kinds_of_fault.total()} in {sum(bool(room.faults) for room in rooms)} rooms"
              + "".join(f", {count} {kind}" for kind, count in kinds_of_fault.most_common()))
    print(f"rooms           {len(rooms)} of {len({room.place for room in rooms})} places")
    print(f"faults          {faults if judged else 'not judged'}")
    print(f"median objects  {median(len(room.objects) for room in rooms):g}")
    print(f"median kinds    {median(len(set(room.objects)) for room in rooms):g}")
    print(f"placeholders    {share(sum(len(room.placeholders) for room in rooms), objects)}")
    print(f"unplaced        {share(unplaced, objects + unplaced)}")
    print(f"relations kept  {kept_share(rooms)}")
    print_commonest("commonest unplaced", rooms, lambda room: room.unplaced, top)
    print_commonest("commonest dropped, between placed things", rooms,
                    lambda room: room.dropped_between_placed, top)
    print_commonest("commonest placeholders", rooms, lambda room: room.placeholders, top)
    if kinds_of_fault:
        print("\nfaults")
    for room in rooms:
        for kind, text in room.faults[:top]:
            print(f"  {room.folder.name}: {kind}: {text}")
