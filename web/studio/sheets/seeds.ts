// The same prompt with one seed after another.

import { type Child, fill, h } from "../../shell/dom";
import { errorState } from "../../shell/states";
import { LAST_SEED } from "../address";
import { generate } from "../draft";
import { type SheetContext, summaryOf } from "./sheet";

const SEEDS_AT_ONCE = 6;

/** `keep` goes back to the room that is open. */
export function seedsSheet(
  { origin, stage, bench, signal }: SheetContext,
  keep: () => void,
): Child {
  const grid = h("div", { class: "seed-grid" });
  const footer = h("div", { class: "row" });
  let next = origin.seed;

  const addTile = (seed: number) => {
    const picture = h("span", { class: "picture" }, h("span", { class: "spinner" }));
    const summary = h("small", {}, "Furnishing…");
    const isOpen = seed === origin.seed;
    const onclick = (): void => (isOpen ? keep() : bench.furnish({ ...origin, seed }));
    const tile = h(
      "button",
      { class: "tile", "aria-current": isOpen, onclick },
      picture,
      h("span", { class: "caption" }, `Seed ${seed}`, summary),
    );
    grid.append(tile);
    return { seed, tile, picture, summary };
  };

  const more: HTMLButtonElement = h(
    "button",
    { onclick: () => more.ariaDisabled === "true" || addSeeds() },
    "More seeds",
  );
  const addSeeds = async (): Promise<void> => {
    const length = Math.min(SEEDS_AT_ONCE, LAST_SEED + 1 - next);
    const tiles = Array.from({ length }, (_, i) => addTile(next + i));
    if (!more.isConnected) fill(footer, more);
    more.ariaDisabled = "true";
    try {
      for (const { seed, picture, summary } of tiles) {
        const scene = await generate({ ...origin, seed }, signal);
        summary.textContent = summaryOf(scene);
        fill(picture, await stage.pictureOf(scene, picture.clientWidth, signal));
        next = seed + 1;
      }
      more.ariaDisabled = String(next > LAST_SEED);
    } catch (error) {
      if (signal.aborted) return;
      for (const { seed, tile } of tiles) if (seed >= next) tile.remove();
      fill(footer, errorState(error, addSeeds));
    }
  };
  void addSeeds();
  return [grid, footer];
}
