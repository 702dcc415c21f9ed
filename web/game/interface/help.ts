import { h } from "../../shell/dom";
import { type Control, CONTROLS, type Keys } from "./keys";
import type { Sheet } from "./sheets";

const MOVES: Control[] = ["up", "left", "down", "right"];
const ANY_STORY =
  "Walk through a door to go to another place, and by a thing or a person press the action key, or tap what it offers. You can also type what you do. The others act when you have, or when you wait.";

export function helpSheet(paragraphs: string[], keys: Keys, back: () => void): Sheet {
  const caps = (legends: string[]): HTMLElement[] => legends.map((legend) => h("kbd", {}, legend));
  const row = (meaning: string, legends: string[]): HTMLElement[] => [
    h("dt", {}, caps(legends)),
    h("dd", {}, meaning),
  ];
  const moves = [0, 1].flatMap((i) => MOVES.flatMap((control) => keys.legends(control)[i] ?? []));
  const others = (Object.keys(CONTROLS) as Control[]).filter((control) => !MOVES.includes(control));
  return {
    style: "help",
    heading: "How to play",
    body: h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "stack" },
        [...paragraphs, ANY_STORY].map((text) => h("p", {}, text)),
      ),
      h(
        "dl",
        {},
        row("Walk, or drag", moves),
        others.map((control) => row(CONTROLS[control], keys.legends(control))),
      ),
    ),
    entries: [{ label: "Back", run: back }],
    onEscape: back,
  };
}
