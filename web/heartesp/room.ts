import type { GameView, RearrangedRoom } from "@proto/heartesp";

import { fill, h } from "../shell/dom";
import { errorState, loadingState } from "../shell/states";
import { counted } from "../shell/words";
import { phrase } from "./labels";
import { pngUrl } from "./portraits";

/** The room before and after, one picture over the other. A button turns it back. */
function pictures(room: RearrangedRoom, place: string): HTMLElement {
  const stages = ["Before", "Yours"].map((name, i) =>
    h("button", { onclick: () => show(i) }, name),
  );
  const figure = h(
    "figure",
    {},
    h("img", { src: pngUrl(room.before_png), alt: `The ${place} before the game` }),
    h("img", {
      class: "after",
      src: pngUrl(room.after_png),
      alt: `The ${place} as your answers rearranged it`,
    }),
    room.moved > 0 && h("div", { class: "segmented" }, stages),
  );
  const show = (stage: number): void => {
    stages.forEach((button, i) => button.setAttribute("aria-pressed", String(i === stage)));
    figure.classList.toggle("before", stage === 0);
  };
  show(1);
  return figure;
}

function summary({ moved, answers }: RearrangedRoom, { rounds }: GameView): string {
  if (moved > 0) return `Your answers moved ${counted(moved, "thing")}.`;
  if (rounds.every((round) => !round.your_label || round.stood_in)) {
    return "You gave no answer, so nothing moved.";
  }
  const allKept = answers.length > 0 && answers.every(({ kept }) => kept);
  return allKept ? "Everything was already where you wanted it." : "Nothing moved.";
}

export function roomPanel(view: GameView, fetchRoom: () => Promise<RearrangedRoom>): HTMLElement {
  const place = view.place;
  const note = h("p");
  const body = h("div");
  const load = async (): Promise<void> => {
    fill(body, h("figure", {}, loadingState("Moving the furniture…")));
    try {
      const room = await fetchRoom();
      note.textContent = summary(room, view);
      const answers = room.answers.map(({ subject, label, object, kept }) =>
        h(
          "li",
          { class: kept ? "kept" : undefined },
          h(
            "span",
            {},
            phrase(subject, label, object),
            !kept && h("small", {}, " (didn’t work out)"),
          ),
        ),
      );
      fill(body, pictures(room, place), h("ul", { "aria-label": "Your answers" }, answers));
    } catch (error) {
      fill(body, h("figure", {}, errorState(error, load)));
    }
  };
  void load();
  return h(
    "section",
    { class: "panel room" },
    h("header", {}, h("h2", {}, `Your ${place}`), note),
    body,
  );
}
