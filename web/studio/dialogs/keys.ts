import { openDialog } from "../../shell/controls";
import { h } from "../../shell/dom";

const KEYS: [string, string][] = [
  ["/", "Type a place; Shift+Enter starts a new line"],
  ["[ ]", "Previous and next seed"],
  [", . PgDn PgUp", "Down and up a storey, and from the top one to the outside"],
  ["1 2 3 4 5", "Orbit, plan, walk, seeds, restarts"],
  ["← ↑ → ↓", "Orbit or walk; move the selected thing, further with Shift"],
  ["+ -", "Zoom"],
  ["W A S D", "Walk"],
  ["R", "Turn the selected thing; with Shift, back"],
  ["P", "Pin or unpin it"],
  ["Delete", "Remove it"],
  ["Esc", "Select nothing"],
  ["Ctrl+Z Ctrl+Y", "Undo and redo"],
];

export function openKeys(): void {
  const rows = KEYS.map(([keys, meaning]) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        keys.split(" ").map((key) => [h("kbd", {}, key), " "]),
      ),
      h("td", {}, meaning),
    ),
  );
  openDialog("Keys", "small", h("table", { class: "key-table" }, h("tbody", {}, rows)));
}
