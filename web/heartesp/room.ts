import type { RearrangedRoom } from "@proto/heartesp";

import { fill, h } from "../shell/dom";
import { errorState, loadingState } from "../shell/states";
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

function summary({ moved }: RearrangedRoom): string {
  if (moved === 0) return "Everything was already where you wanted it.";
  return `Your answers moved ${moved} ${moved === 1 ? "thing" : "things"}.`;
}

export function roomPanel(place: string, fetchRoom: () => Promise<RearrangedRoom>): HTMLElement {
  const note = h("p");
  const body = h("div");
  const load = async (): Promise<void> => {
    fill(body, h("figure", {}, loadingState("Moving the furniture…")));
    try {
      const room = await fetchRoom();
      note.textContent = summary(room);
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
