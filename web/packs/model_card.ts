// One model of a pack, and the fields that correct its row of the manifest.

import type { PackModel } from "@proto/assets";

import { field } from "../shell/controls";
import { h } from "../shell/dom";
import { toastError } from "../shell/states";
import { capitalised, counted, metres } from "../shell/words";
import { drawModel, supportsOf } from "./pictures";

const ROLES = ["thing", "dressed", "part", "figure", "wall", "doorway", "window", "floor", "door"];
/** Metres, as the server has them. */
const SHORTEST = 0.001;
const LONGEST = 100;

/** A large pack's pictures are drawn as they come into view. */
const drawings = new WeakMap<Element, () => void>();
const watcher = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
      watcher.unobserve(target);
      drawings.get(target)?.();
    }
  },
  { rootMargin: "400px" },
);

/** It changes `read.row` in place. */
export function modelCard(read: PackModel, onchange: () => void): HTMLElement {
  const { model, row, file } = read;
  const { width = 0, height = 0, depth = 0 } = model?.size ?? {};
  let [turn, scale] = [0, 1];
  const canvas = h("canvas", { role: "img", "aria-label": file });
  const facts = h("small");
  const sides = (): number[] =>
    (turn % 180 === 0 ? [width, height, depth] : [depth, height, width]).map((side) =>
      Math.max(side * scale, SHORTEST),
    );
  const draw = (): void => {
    if (model) drawModel(canvas, model, turn).catch(toastError);
  };
  const describe = (): void => {
    const animations = model?.full?.animations.length ?? 0;
    facts.textContent = [
      `${sides().map(metres).join(" × ")} m`,
      model && counted(supportsOf(model).length, "surface"),
      animations > 0 && counted(animations, "animation"),
      !read.known && "no facts know this name",
    ]
      .filter(Boolean)
      .join(" · ");
  };
  const change = (cells: Record<string, string>): void => {
    Object.assign(row, cells);
    if (scale !== 1 || row["size"])
      row["size"] = sides()
        .map((side) => side.toFixed(3))
        .join("x");
    card.dataset["changed"] = "true";
    describe();
    onchange();
  };
  const name = h("input", { value: row["name"], list: "things", maxlength: 200 });
  name.addEventListener("change", () => change({ name: name.value }));
  const role = h(
    "select",
    {},
    ROLES.map((value) =>
      h("option", { value, selected: value === row["role"] }, capitalised(value)),
    ),
  );
  role.addEventListener("change", () => change({ role: role.value }));
  const tall = h("input", { inputmode: "decimal", value: metres(height) });
  tall.addEventListener("change", () => {
    const wanted = Number(tall.value.replace(",", ".")) / height;
    if (wanted > 0 && wanted * Math.max(width, height, depth) <= LONGEST) scale = wanted;
    tall.value = metres(height * scale);
    change({});
  });
  const onclick = (): void => {
    turn = (turn + 90) % 360;
    change({ turn: String((read.turn + turn + 360) % 360) });
    draw();
  };
  const card = h(
    "div",
    { class: "tile", role: "group", "aria-label": file, "data-known": String(read.known) },
    h("div", { class: "picture" }, canvas),
    h(
      "div",
      { class: "caption" },
      h("small", { title: file }, file.split("/").at(-1)),
      h("div", { class: "wide" }, field("Stands for", name)),
      field("Role", role),
      field("Height", tall),
      h("button", { title: "A quarter turn, until it faces the arrow", onclick }, "Turn"),
      facts,
    ),
  );
  describe();
  drawings.set(card, draw);
  watcher.observe(card);
  return card;
}

/** The text of a manifest with these models' rows. */
export function manifestOf(models: PackModel[]): string {
  const columns = [...new Set(["name", ...models.flatMap(({ row }) => Object.keys(row))])];
  const line = (cells: string[]): string =>
    cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(",");
  const rows = models.map(({ row }) => columns.map((column) => row[column] ?? ""));
  return [columns, ...rows].map(line).join("\n");
}
