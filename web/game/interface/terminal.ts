import type { ScreenRule } from "@proto/staging";

import { h } from "../../shell/dom";
import type { Game } from "../game";
import { switchesOf } from "../story/switches";
import type { Sheet, Sheets } from "./sheets";

/** A computer's screen. While it is open the whole level is in view, so that each toggle shows. */
export function openTerminal(rule: ScreenRule, game: Game, sheets: Sheets): void {
  const leave = (): void => {
    game.reveal(false);
    sheets.close();
  };
  const show = (cursor: number): void => {
    const toggle = async (fact: string): Promise<void> => {
      await game.story.toggle([fact]);
      if (sheets.current?.style === "terminal") show(sheets.cursor);
    };
    const entries = switchesOf(rule, game.story.shown, game.phrases).map(
      ({ fact, label, isOn, reading }) => ({
        label,
        note: h("span", { class: isOn ? "on" : "off" }, reading),
        title: fact,
        run: () => toggle(fact),
      }),
    );
    const sheet: Sheet = {
      style: "terminal",
      heading: rule.title,
      body: h("p", {}, rule.text),
      entries: [...entries, { label: "log off", run: leave }],
      onEscape: leave,
    };
    sheets.show(sheet, Math.min(cursor, entries.length));
  };
  game.reveal(true);
  show(0);
}
