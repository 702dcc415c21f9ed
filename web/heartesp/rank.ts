import type { Player } from "@proto/heartesp";

import { h } from "../shell/dom";
import { icon } from "./art";

/** What a player is called, from so many feathers over all their games. */
const RANKS: [number, string][] = [
  [0, "Hatchling"],
  [10, "Cygnet"],
  [30, "Feather Finder"],
  [60, "Thought Catcher"],
  [120, "Mind Reader"],
  [250, "Spell Breaker"],
  [500, "Swan Sovereign"],
];

/** The player's rank, and how far it is to the next. */
export function rankCard(player: Player): HTMLElement {
  const reached = RANKS.filter(([feathers]) => feathers <= player.feathers);
  const [from, name] = reached.at(-1) ?? [0, ""];
  const next = RANKS[reached.length];
  const share = next ? (player.feathers - from) / (next[0] - from) : 1;
  return h(
    "div",
    { class: "rank" },
    icon("feather"),
    h("b", {}, name),
    h(
      "span",
      {},
      next ? `${next[0] - player.feathers} more to ${next[1]}` : `${player.feathers} feathers`,
    ),
    h("i", { style: { "--share": share } }),
  );
}
