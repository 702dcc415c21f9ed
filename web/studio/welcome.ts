// The studio before it has a room.

import { linkTo, openDialog } from "../shell/controls";
import { h } from "../shell/dom";
import { originOf, urlOf } from "./address";
import examples from "./examples/examples.json";
import { fileChooser } from "./files";
import { promptForm } from "./prompt_form";

const WISHES = [
  "small office with two desks and no plants",
  "a two-storey house with three bedrooms",
  "abandoned victorian library at night",
];
const ELSEWHERE = [
  ["/catalog/", "Make them by the hundred", "Submit a batch, watch its jobs and browse its rooms."],
  ["/stories/", "Play a story", "A PDDL story becomes a world that replans around you."],
  ["/heartesp/", "Teach the placer", "Rooms learn where things go from players of HeartESP."],
];

const pictures = import.meta.glob<string>("./examples/*.jpg", { eager: true, import: "default" });

function openCredits(): void {
  const lines = examples.credits.map((line) => h("p", { class: "muted small" }, line));
  openDialog("Models in these pictures", "large", lines);
}

export function welcome(
  furnish: (prompt: string) => void,
  open: (file: File) => void,
  recent: HTMLElement,
) {
  const link = (prompt: string) =>
    linkTo(urlOf({ origin: originOf({ prompt }) }), () => furnish(prompt));
  const example = (prompt: string): HTMLElement => {
    const src = pictures[`./examples/${prompt.replaceAll(" ", "-")}.jpg`];
    return h(
      "a",
      { class: "tile", ...link(prompt) },
      h("img", { src, alt: "" }),
      h("span", { class: "caption" }, prompt),
    );
  };
  const chooser = fileChooser(open);
  const { element: prompt, input } = promptForm("first-prompt", furnish);
  const element = h(
    "div",
    { class: "page welcome" },
    h(
      "header",
      { class: "stack" },
      h("h1", {}, "Type a place. Walk in it."),
      h(
        "p",
        { class: "muted" },
        "Diorama furnishes a room or a building from common sense. Change what you like, and take it to your engine.",
      ),
      prompt,
      h(
        "div",
        { class: "row" },
        WISHES.map((wish) => h("a", { class: "button chip", ...link(wish) }, wish)),
      ),
    ),
    recent,
    h(
      "section",
      { class: "stack", "aria-label": "Examples" },
      h("div", { class: "examples" }, examples.prompts.map(example)),
      h(
        "div",
        { class: "row muted small" },
        h("button", { class: "quiet", onclick: openCredits }, "Credits for these pictures"),
        h(
          "button",
          { class: "quiet", onclick: () => chooser.click() },
          "Open a scene, a world or a plan…",
        ),
        chooser,
      ),
    ),
    h(
      "section",
      { class: "cards", "aria-label": "More of Diorama" },
      ELSEWHERE.map(([href, title, words]) =>
        h("a", { class: "card", href }, h("h2", {}, title), h("p", { class: "muted" }, words)),
      ),
    ),
  );
  return { element, input };
}
