// The drawings of art/. Characters are put in the page, so that styles can move and colour them.

import { h } from "../shell/dom";
import feather from "./art/feather.svg";
import flame from "./art/flame.svg";
import heart from "./art/heart.svg";
import queen from "./art/queen.svg?raw";
import flyingSwan from "./art/swan-flying.svg?raw";
import swimmingSwan from "./art/swan-swimming.svg?raw";
import twin from "./art/twin.svg?raw";
import witch from "./art/witch.svg?raw";

const CHARACTERS = {
  you: twin,
  sister: twin,
  witch,
  queen,
  "flying-swan": flyingSwan,
  "swimming-swan": swimmingSwan,
};
const ICONS = { feather, flame, heart };

/** A drawing shows its parts of class `when-MOOD` in that mood alone. */
export type Mood = "calm" | "thinking" | "glad" | "sad";

export function character(name: keyof typeof CHARACTERS, mood: Mood = "calm"): HTMLElement {
  const drawing = new DOMParser().parseFromString(CHARACTERS[name], "image/svg+xml");
  return h(
    "div",
    { class: `character ${name}`, "data-mood": mood, "aria-hidden": true },
    drawing.documentElement,
  );
}

export function icon(name: keyof typeof ICONS, more = ""): HTMLImageElement {
  return h("img", { class: `glyph ${name} ${more}`, src: ICONS[name], alt: "" });
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** `count` sparks, each with a place (--x, --y) and a time (--t) from 0 to 1, spread evenly. */
export function scatter(
  kind: string,
  count: number,
  make = (): HTMLElement => h("i"),
): HTMLElement {
  const sparks = Array.from({ length: count }, (_, i) => {
    const spark = make();
    spark.style.setProperty("--x", String((i + 0.5) / count));
    spark.style.setProperty("--y", String((i * 0.618) % 1));
    spark.style.setProperty("--t", String((i * 0.414) % 1));
    return spark;
  });
  return h("div", { class: `scatter ${kind}`, "aria-hidden": true }, sparks);
}
