// The panel for one thing: why it is there, and what can be done with it.

import type { Placement } from "@proto/layout";
import type { Scene } from "@proto/scene";

import { iconButton, REPEATS } from "../../shell/controls";
import { type Attributes, type Child, h } from "../../shell/dom";
import { icon, type IconName } from "../../shell/icons";
import { describe } from "../../shell/states";
import { capitalised, counted, metres, percent } from "../../shell/words";
import { togglePin, toMillimetre, turn } from "../changes";
import type { Workbench } from "../workbench";
import { creditLine, heading, numbersForm, section } from "./parts";
import { relationList, sourceName } from "./relations";

type Swap = (thing: Placement) => unknown;

function title(scene: Scene, thing: Placement, bench: Workbench): HTMLElement {
  const kin = scene.placements.filter(({ category }) => category === thing.category);
  const index = kin.indexOf(thing);
  const step = (name: IconName, label: string, by: number): HTMLElement =>
    iconButton(name, `${label} ${thing.category}`, {
      ...REPEATS,
      id: `kin-${name}`,
      class: "square quiet",
      onclick: () => bench.select(kin.at((index + by) % kin.length)?.id),
    });
  return h(
    "div",
    { class: "row title" },
    h(
      "div",
      { class: "grow" },
      heading(capitalised(thing.category)),
      h("p", { class: "muted small" }, thing.id, kin.length > 1 && ` · one of ${kin.length}`),
    ),
    kin.length > 1 && [step("left", "Previous", -1), step("right", "Next", 1)],
    iconButton("close", "Back to the room", {
      class: "square quiet",
      onclick: () => bench.select(undefined, "focus"),
    }),
  );
}

function actions(scene: Scene, thing: Placement, bench: Workbench, swap: Swap): HTMLElement {
  const { id } = thing;
  const isPinned = scene.pinned.includes(id);
  const action = (name: IconName, label: string, more: Attributes): HTMLElement =>
    h("button", { id: `do-${name}`, ...more }, icon(name), label);
  return h(
    "div",
    { class: "actions" },
    action("pin", isPinned ? "Unpin" : "Pin", {
      class: isPinned && "primary",
      title: "A pinned thing stays when the room is rearranged",
      onclick: () => bench.edit(togglePin(id)),
    }),
    action("turn", "Turn", {
      ...REPEATS,
      disabled: thing.support === "wall",
      onclick: () => bench.edit(turn(id, -90)),
    }),
    action("swap", "Swap", { title: "Choose another model", onclick: () => swap(thing) }),
    action("remove", "Remove", {
      class: "danger",
      disabled: Boolean(thing.prop),
      title: thing.prop && "The story needs it",
      onclick: () => bench.edit({ remove: id }),
    }),
  );
}

function reason({ things }: Scene, { category, prop }: Placement): Child {
  if (prop) return h("p", {}, `The story needs it, as “${prop.name}”.`);
  const why = things.find((thing) => thing.category === category);
  if (!why) return h("p", { class: "muted" }, "The scene does not say.");
  return h(
    "p",
    {},
    describe(why.reason),
    h("small", {}, `${sourceName(why.source)} · ${percent(why.likelihood)} likely`),
  );
}

function model({ models }: Scene, { model: hash, size }: Placement): Child {
  const { credit, placeholder, triangles = 0 } = models.find((each) => each.hash === hash) ?? {};
  const sides = [size?.width, size?.depth, size?.height].map((side) => metres(side)).join(" × ");
  return h(
    "p",
    {},
    placeholder ? "A placeholder: no library has a model of this. " : undefined,
    credit?.title && creditLine(credit),
    h("small", {}, `${sides} m · ${counted(triangles, "triangle")}`),
  );
}

function inGame(scene: Scene, { id, play, model: hash }: Placement): Child {
  if (!play) return undefined;
  const sockets = new Set(
    scene.play?.sockets.flatMap(({ of, category }) => (of === id ? category : [])),
  );
  const opens = scene.models.find((each) => each.hash === hash)?.mechanism;
  const facts = [
    `${play.mass} kg`,
    play.fixed ? "fixed" : "loose",
    sockets.size > 0 && `sockets: ${[...sockets].join(", ")}`,
    opens && "a click opens it",
  ];
  return section(
    "In a game",
    h(
      "p",
      {},
      capitalised(play.tags.join(", ") || "scenery"),
      h("small", {}, facts.filter(Boolean).join(" · ")),
    ),
  );
}

function placeForm({ id, position, yaw }: Placement, bench: Workbench): HTMLElement {
  const length = (value = 0) => ({ value: toMillimetre(value) });
  return numbersForm(
    "Move",
    {
      x: length(position?.x),
      y: length(position?.y),
      z: length(position?.z),
      yaw: { value: Math.round(yaw * 100) / 100 },
    },
    ([x, y, z, degrees]) => bench.edit({ move: { id, position: { x, y, z }, yaw: degrees } }),
  );
}

export function inspector(scene: Scene, thing: Placement, bench: Workbench, swap: Swap): Child {
  const relations = relationList(scene, bench, thing.id);
  return [
    h("header", {}, title(scene, thing, bench), actions(scene, thing, bench, swap)),
    section("Why it is here", reason(scene, thing)),
    section("Model", model(scene, thing)),
    inGame(scene, thing),
    section("Position", placeForm(thing, bench)),
    section(
      "Relations",
      relations.hasChildNodes() ? relations : h("p", { class: "muted" }, "It has none."),
    ),
  ];
}
