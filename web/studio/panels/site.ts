// What the overview shows only of a site: its spaces, the ways between them, and its cast.

import type { Scene } from "@proto/scene";
import type { StoryThing } from "@proto/site";

import { nameOfLevel, placesOf, type SpacePlan, storeysOf, thresholdsOf } from "../../room/spaces";
import { type Child, h } from "../../shell/dom";
import { counted } from "../../shell/words";
import type { Workbench } from "../workbench";
import { section } from "./parts";

function line(name: Child, about: Child, badge?: Child): HTMLElement {
  return h("li", {}, h("span", { class: "grow" }, name, h("small", {}, about)), badge);
}

function list(title: string, lines: HTMLElement[]): Child {
  return lines.length > 0 && section(title, h("ul", { class: "lines" }, lines));
}

const link = (name: string, onclick: () => void): HTMLElement =>
  h("button", { class: "link", onclick }, name);

export function spaceList(scene: Scene, bench: Workbench): Child {
  const entry = ({ id, place, details }: SpacePlan): HTMLElement => {
    const [placed = 0, leftOut = 0] = [scene.placements, scene.unplaced].map(
      (things) => things.filter(({ space }) => space === id).length,
    );
    return line(
      link(id, () => bench.pickSpace(id)),
      [place?.name || details?.terrain, counted(placed, "thing")].filter(Boolean).join(" · "),
      leftOut > 0 && h("span", { class: "badge" }, `${leftOut} left out`),
    );
  };
  return storeysOf(scene).map((storey, _, all) =>
    list(
      all.length > 1 ? nameOfLevel(storey) : "Spaces",
      placesOf(scene)
        .filter((space) => space.storey === storey)
        .map(entry),
    ),
  );
}

export function neighbours(scene: Scene, picked: string | undefined, bench: Workbench): Child {
  const lines = thresholdsOf(scene)
    .filter(({ doorway }) => doorway.location === picked)
    .map(({ beyond: { location }, isPassage, isStairs }) =>
      line(
        link(location, () => bench.pickSpace(location)),
        isStairs ? "by the stairs" : isPassage && "by a passage",
      ),
    );
  return list("Next to", lines);
}

/** Those who start in the picked space, or with none all. A prop that has a place can be chosen. */
export function castList(
  { cast, placements }: Scene,
  picked: string | undefined,
  bench: Workbench,
): Child {
  const lines = (things: StoryThing[] = []): HTMLElement[] =>
    things
      .filter(({ location }) => picked === undefined || location === picked)
      .map(({ name, category, location, relation, holder }) => {
        const placed = placements.find(({ prop }) => prop?.name === name);
        const held = holder && `${relation === "has" ? "with" : relation} ${holder}`;
        return line(
          placed ? link(name, () => bench.select(placed.id, "focus")) : name,
          [category, held, picked === undefined && (location || "nowhere yet")]
            .filter(Boolean)
            .join(" · "),
          name === cast?.player && h("span", { class: "badge info" }, "player"),
        );
      });
  return [list("Props", lines(cast?.props)), list("Characters", lines(cast?.characters))];
}
