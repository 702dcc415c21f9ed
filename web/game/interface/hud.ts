// What is always on screen during play.

import { fill, h } from "../../shell/dom";
import { capitalised } from "../../shell/words";
import type { Game } from "../game";
import { Captions } from "./captions";
import { Inventory } from "./inventory";
import type { Control, Keys } from "./keys";
import { Labels } from "./labels";
import { LevelMap } from "./map";
import { Overlay } from "./overlay";

const HINTS: [Control, string][] = [
  ["menu", "Actions"],
  ["wait", "Wait"],
  ["type", "Type"],
  ["camera", "Camera"],
  ["overlay", "Plan"],
  ["pause", "Pause"],
];

function objectiveOf({ story, staging }: Game): string {
  const { status, view } = story.session;
  const isStuck = status === "DEAD_END" && !view?.ending;
  const isWritten = staging.campaign?.objectives.some(
    ({ when }) => when && story.shown.match(when),
  );
  return isStuck && !isWritten ? "The story cannot be won from here" : (view?.objective ?? "");
}

export class Hud {
  readonly element: HTMLElement;
  readonly captions = new Captions();
  private readonly place = h("h1");
  private readonly objective = h("p", { class: "objective", role: "status" });
  private readonly hints: HTMLElement[];
  private readonly howToWalk: HTMLElement;
  private readonly overlay = new Overlay();
  private readonly inventory: Inventory;
  private readonly map: LevelMap;
  private readonly labels: Labels;

  constructor(
    private readonly game: Game,
    chapter: string,
    keys: Keys,
  ) {
    this.inventory = new Inventory(game.level.world, game.phrases);
    this.map = new LevelMap(game.level);
    this.labels = new Labels(game, keys.legends("action")[0] ?? "");
    this.hints = HINTS.map(([control, meaning]) =>
      h(
        "button",
        { tabindex: -1, onclick: () => keys.onPress(control) },
        h("kbd", {}, keys.legends(control)[0]),
        meaning,
      ),
    );
    const moves = (["up", "left", "down", "right"] as const).map((control) =>
      h("kbd", {}, keys.legends(control)[0]),
    );
    this.howToWalk = h(
      "p",
      { class: "how-to-walk", hidden: game.story.session.undoable > 0 },
      h("span", {}, "Walk with ", moves, " or drag"),
      h("span", {}, "Drag to walk"),
    );
    const late = h(
      "p",
      { class: "late", role: "alert", hidden: true },
      "The server has not answered your move. Trying again…",
    );
    game.story.onLate = () => (late.hidden = !game.story.isLate);
    this.element = h(
      "div",
      { class: "hud" },
      this.labels.element,
      h("div", { class: "whereabouts" }, h("h3", {}, chapter), this.place, this.objective),
      this.map.element,
      this.inventory.element,
      this.captions.element,
      this.howToWalk,
      h("div", { class: "hints" }, this.hints),
      this.overlay.element,
      late,
    );
  }

  /** After each change of state. */
  refresh(): void {
    const { story, layout, phrases, player } = this.game;
    fill(this.place, capitalised(phrases.name(story.location)));
    fill(this.objective, objectiveOf(this.game));
    const hasInventory = layout.panels.includes("inventory");
    this.inventory.element.hidden = !hasInventory;
    if (hasInventory) this.inventory.show(story.shown.heldBy(story.session.player));
    this.map.element.toggleAttribute("hidden", !layout.panels.includes("map"));
    this.map.refresh(story.location);
    this.hints[0]?.classList.toggle(
      "lit",
      player.offers.some(({ control }) => control === "menu"),
    );
    this.overlay.show(this.game);
  }

  /** After a frame of this size. */
  arrange(width: number, height: number): void {
    this.labels.arrange(width, height);
    this.map.centreOn(this.game.player.self.point);
  }

  noteWalking(): void {
    this.howToWalk.hidden = true;
  }

  toggleOverlay(): void {
    this.overlay.element.hidden = !this.overlay.element.hidden;
    this.overlay.show(this.game);
  }
}
