import { h } from "../../shell/dom";
import { STEP } from "../clock";

/** Of play, so that a pause takes no caption away. */
const SECONDS = 4.5;
/** A slow reader's, for a long text. */
const LETTERS_A_SECOND = 14;
const MOST_CAPTIONS = 3;

/** Lines that tell the player what has just happened. */
export class Captions {
  readonly element = h("div", { class: "captions", role: "log" });
  private readonly lines = new Map<string, { element: HTMLElement; left: number }>();

  say(text: string): void {
    if (!text) return;
    const element = this.lines.get(text)?.element ?? this.element.appendChild(h("p", {}, text));
    this.lines.set(text, { element, left: Math.max(SECONDS, text.length / LETTERS_A_SECOND) });
  }

  step(): void {
    for (const [text, line] of this.lines) {
      line.left -= STEP;
      if (line.left > 0 && this.lines.size <= MOST_CAPTIONS) continue;
      line.element.remove();
      this.lines.delete(text);
    }
  }
}
