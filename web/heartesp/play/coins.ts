import type { GameView } from "@proto/heartesp";

import { h } from "../../shell/dom";
import { prefersStillness } from "../art";
import { chime } from "../sound";
import type { Timeline } from "./timeline";

const RISE = "cubic-bezier(.2, .6, .45, 1)";
const FALL = "cubic-bezier(.55, 0, .8, .4)";

/** How one coin leaves the water and falls back. With reduced motion it only shows and goes. */
function leap(index: number): Keyframe[] {
  const top = `0 ${-38 - ((index * 5) % 8) * 5}cqh`;
  if (prefersStillness())
    return [0, 1].map((offset) => ({ offset, visibility: "visible", translate: top }));
  return [
    { visibility: "visible", translate: "0 0", scale: 0.4, easing: RISE },
    { visibility: "visible", translate: top, scale: 1, easing: FALL },
    { visibility: "visible", translate: "0 0", scale: 0.6 },
  ];
}

/** The mini game: each coin bears its key. */
export class Coins {
  readonly element: HTMLElement;
  private readonly coins: HTMLButtonElement[];
  private readonly value: number;

  constructor(
    private readonly view: GameView,
    private readonly timeline: Timeline,
    private readonly onCatch: (coin: number) => void,
  ) {
    this.value = view.rounds.at(-1)?.coin_value ?? 0;
    this.coins = view.coins.map(({ caught }, i) => {
      const grab = (): void => this.press(i);
      const attributes = { class: "coin", "aria-label": `Coin ${i + 1}`, hidden: caught };
      return h(
        "button",
        { ...attributes, onpointerdown: grab, onclick: grab },
        h("span", {}, i + 1),
      );
    });
    const lanes = this.coins.map((coin) =>
      h("div", { class: "lane" }, h("i", { class: "splash" }), coin),
    );
    this.element = h("div", { class: "coins" }, lanes);
    view.coins.forEach(({ up_ms, down_ms }, i) => {
      const [splash, coin] = lanes[i]?.children ?? [];
      if (!splash || !coin) return;
      timeline.play(coin, leap(i), { delay: up_ms, duration: down_ms - up_ms });
      if (prefersStillness()) return;
      timeline.play(
        splash,
        [
          { opacity: 1, scale: 0.2 },
          { opacity: 0, scale: 1.3 },
        ],
        { delay: up_ms, duration: 700 },
      );
    });
  }

  press(index: number): void {
    const coin = this.coins[index];
    const times = this.view.coins[index];
    const now = this.timeline.elapsed;
    if (!coin || !times || coin.hidden || now < times.up_ms || now > times.down_ms) return;
    const { translate } = getComputedStyle(coin);
    coin.after(h("b", { class: "gain", style: { translate } }, `+${this.value}`));
    coin.hidden = true;
    chime("coin", this.coins.filter((other) => other.hidden).length);
    this.onCatch(index);
  }
}
