import type { GameView, GameView_Round } from "@proto/heartesp";

import { type Child, fill, h } from "../../shell/dom";
import { wording } from "../../shell/words";
import { character, type Mood } from "../art";
import { labelDrawing } from "../labels";

/** One daughter on her lily pad, with what she is thinking. */
class Twin {
  private readonly figure: HTMLElement;
  private readonly thought = h("div", { class: "thought-slot" });
  private thinking = "";
  readonly name = h("span", { class: "name" });
  readonly element: HTMLElement;

  constructor(who: "you" | "sister") {
    this.figure = character(who);
    this.element = h("div", { class: `twin ${who}-side` }, this.thought, this.figure, this.name);
  }

  /** `thought` is a label, or "…" while she thinks, "✓" for a secret, "?" for none, "" for no bubble. */
  show(mood: Mood, thought: string, object = ""): void {
    this.figure.dataset["mood"] = mood;
    if (thought === this.thinking) return;
    this.thinking = thought;
    const signs: Record<string, Child> = {
      "…": h("span", { class: "dots" }, h("i"), h("i"), h("i")),
      "✓": h("b", {}, "Ready!"),
      "?": h("b", {}, "No answer"),
    };
    const content = signs[thought] ?? [labelDrawing(thought), h("b", {}, wording(thought, object))];
    fill(this.thought, thought !== "" && h("div", { class: "thought" }, content));
  }
}

export class Twins {
  private readonly you = new Twin("you");
  private readonly sister = new Twin("sister");
  readonly elements = [this.you.element, this.sister.element];

  /** `picked` is the player's answer, which may still be on its way. */
  show(view: GameView, picked: string): void {
    const round = view.rounds.at(-1);
    const revealed = view.phase === "REVEAL" ? round : undefined;
    const isEcho = revealed?.partner_label ? revealed.partner_stood_in : view.partner_simulated;
    this.you.name.textContent = revealed?.stood_in ? "Your echo" : "You";
    this.you.element.classList.toggle("echo", revealed?.stood_in ?? false);
    const sister = isEcho ? "Her echo" : "Your twin";
    this.sister.name.textContent = view.phase === "WAITING" ? "?" : sister;
    this.sister.element.classList.toggle("echo", isEcho);
    this.sister.element.classList.toggle("absent", view.phase === "WAITING");
    if (round) return this.showRound(view, round, picked);
    const waits = view.phase === "WAITING";
    this.you.show(waits ? "thinking" : "glad", waits ? "…" : "");
    this.sister.show(waits ? "calm" : "glad", "");
  }

  private showRound(view: GameView, round: GameView_Round, picked: string): void {
    if (view.phase === "COINS") {
      for (const twin of [this.you, this.sister]) twin.show("calm", "");
    } else if (round.decided) {
      const mood = round.agreed ? "glad" : "sad";
      this.you.show(mood, round.your_label || "?", round.object);
      this.sister.show(mood, round.partner_label || "?", round.object);
    } else {
      this.you.show(picked ? "calm" : "thinking", picked || "…", round.object);
      const ready = round.partner_answered;
      this.sister.show(ready ? "calm" : "thinking", ready ? "✓" : "…");
    }
  }
}
