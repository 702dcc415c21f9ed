import type { GameView, GameView_Round } from "@proto/heartesp";

import { fill, h } from "../../shell/dom";
import { character, prefersStillness } from "../art";
import { type Match, progress } from "../match";
import { Portraits } from "../portraits";
import { chime } from "../sound";
import { coinBanner, placeBanner, verdictBanner, waitingBanner } from "./banners";
import { Choices } from "./choices";
import { Coins } from "./coins";
import { Flight } from "./flight";
import { Hud } from "./hud";
import { Timeline } from "./timeline";
import { Twins } from "./twins";

const HIGHEST_LIFT = 7; // Semitones.

/** A game from the waiting room to its last coin. It can start from any view, as after a reload. */
export class PlayScreen {
  readonly element: HTMLElement;
  private readonly hud: Hud;
  private readonly portraits: Portraits;
  private readonly twins = new Twins();
  private readonly timeline = new Timeline();
  private readonly witch = character("witch");
  private readonly sky = h("div", { class: "sky" });
  private readonly news = h("div", { class: "news", role: "status" });
  private readonly shore = h("div", { class: "shore", "aria-live": "polite" });
  private readonly stall = h("p", { hidden: true }, "The server is not answering. Still trying…");
  private readonly otherTab = h(
    "p",
    { hidden: true },
    "This game is open in another tab too. One browser is one player, so its tabs cannot be twins: use a private window or another device.",
  );
  private view: GameView | undefined;
  private flight: Flight | undefined;
  private choices: Choices | undefined;
  private coins: Coins | undefined;

  constructor(
    private readonly match: Match,
    leave: () => unknown,
  ) {
    this.hud = new Hud(leave);
    this.portraits = new Portraits(match.path);
    this.element = h(
      "div",
      { class: "screen play" },
      this.hud.element,
      h("div", { class: "stage" }, this.witch, this.twins.elements, this.sky, this.news),
      this.shore,
      h("div", { class: "notices", role: "alert" }, this.stall, this.otherTab),
    );
  }

  showStall(): void {
    this.stall.hidden = false;
  }

  /** Until the next round, so that it does not cover a whole game. */
  showOtherTab(): void {
    this.otherTab.hidden = false;
  }

  show(view: GameView): void {
    const before = this.view;
    this.view = view;
    this.stall.hidden = true;
    if (before && before.rounds.length !== view.rounds.length) this.otherTab.hidden = true;
    if (!before || progress(view) !== progress(before)) this.enter(view, before);
    this.timeline.follow(view);
    const round = view.rounds.at(-1);
    if (round) this.choices?.show(round);
    this.hud.show(view);
    this.twins.show(view, this.choices?.picked ?? "");
  }

  onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // By its place on the keyboard, as some layouts need Shift for a digit.
    const digit = /^(?:Digit|Numpad)([1-8])$/.exec(event.code)?.[1];
    if (digit === undefined) this.choices?.steer(event);
    else if (!event.repeat) (this.coins ?? this.choices)?.press(Number(digit) - 1);
  }

  private enter(view: GameView, before: GameView | undefined): void {
    const round = view.rounds.at(-1);
    this.timeline.restart(view);
    this.element.dataset["phase"] = view.phase;
    this.element.dataset["round"] = String(view.rounds.length);
    this.witch.dataset["mood"] = view.phase !== "REVEAL" ? "calm" : round?.agreed ? "sad" : "glad";
    this.coins?.element.remove();
    this.coins = undefined;
    if (round && view.phase === "COINS") {
      this.startCoins(view, round);
    } else if (round) {
      if (view.rounds.length !== before?.rounds.length) this.ask(view, round);
      if (round.decided) this.reveal(view, round);
    } else {
      const waits = view.phase === "WAITING";
      fill(
        this.news,
        waits ? waitingBanner(this.timer(view), () => this.match.stopWaiting()) : placeBanner(view),
      );
      fill(this.sky, character("swimming-swan"));
      if (!waits) chime("begin");
    }
    if (!before?.things.length) void this.portraits.fetchAhead(view.things);
  }

  private ask(view: GameView, round: GameView_Round): void {
    this.flight = new Flight(round, this.portraits);
    this.choices = new Choices(round, view.place, this.timer(view), (label) => {
      chime("pick");
      this.match.answer(view.rounds.length - 1, label);
      this.twins.show(this.view ?? view, label);
    });
    fill(this.news);
    fill(this.sky, this.flight.element);
    fill(this.shore, this.choices.element);
    this.flight.cross(view, this.timeline);
  }

  private reveal(view: GameView, round: GameView_Round): void {
    this.flight?.halt(round.agreed);
    fill(this.news, verdictBanner(round, view.lives));
    chime(round.agreed ? "agree" : "differ", Math.min(round.streak, HIGHEST_LIFT));
  }

  private startCoins(view: GameView, round: GameView_Round): void {
    this.flight?.depart();
    this.choices = undefined;
    this.coins = new Coins(view, this.timeline, (coin) =>
      this.match.catchCoin(view.rounds.length - 1, coin),
    );
    fill(this.shore);
    fill(this.news, coinBanner(round));
    this.element.append(this.coins.element);
  }

  /** A bar that empties as the phase runs out. */
  private timer(view: GameView): HTMLElement {
    const bar = h("i");
    const easing = prefersStillness() ? `steps(${Math.ceil(view.phase_ms / 1000)})` : "linear";
    this.timeline.play(bar, [{ scale: "1 1" }, { scale: "0 1" }], {
      duration: view.phase_ms,
      fill: "both",
      easing,
    });
    return h("div", { class: "timer" }, bar);
  }
}
