// The first page: a prompt, the room's picture, and the way to improve it.

import type { GenerateReply, GenerateRequest } from "@proto/gateway";
import type { Scene } from "@proto/scene";

import { download, post } from "../shell/api";
import { type Child, fill, h, main } from "../shell/dom";
import { emptyState, errorState, loadingState } from "../shell/states";

const PICTURE = { picture: true, width: 1088, height: 612 };

const prompt = h("input", {
  class: "grow",
  "aria-label": "A place",
  placeholder: "kitchen, tavern, small office with two desks…",
  required: true,
});
const button = h("button", { class: "primary" }, "Furnish it");
const view = h("figure", {}, emptyState("Your room appears here", "Name a place above."));
const invitation = h("div", { class: "card row" });
let pictureUrl = "";

function invite(scene?: Scene): void {
  const place = scene?.place?.name;
  const crowd = scene?.crowd;
  const words: Child = crowd
    ? `Players have vouched for ${crowd.backed} of this room’s ${crowd.pairs} relations.`
    : "Rooms learn where things go from people who play a game.";
  const game = place ? `/heartesp/?${new URLSearchParams({ place }).toString()}` : "/heartesp/";
  fill(
    invitation,
    h("div", { class: "grow" }, h("h2", {}, "Teach the placer"), h("p", { class: "muted" }, words)),
    h("a", { class: "button primary", href: game }, "Play HeartESP"),
  );
}

async function furnish(): Promise<void> {
  button.disabled = true;
  fill(view, loadingState("Furnishing"));
  try {
    const { scene, files } = await post<GenerateReply, GenerateRequest>("/v1/generate", {
      scene: { prompt: prompt.value, seed: 1 },
      ...PICTURE,
    });
    URL.revokeObjectURL(pictureUrl);
    pictureUrl = URL.createObjectURL(await download(`/v1/blobs/${files?.picture}`));
    fill(view, h("img", { src: pictureUrl, alt: `A furnished ${scene?.place?.name}` }));
    invite(scene);
  } catch (error) {
    fill(view, errorState(error, furnish));
  }
  button.disabled = false;
}

function submit(event: Event): void {
  event.preventDefault();
  void furnish();
}

invite();
fill(
  main(),
  h("h1", {}, "From a word to a furnished room"),
  h("form", { class: "row", onsubmit: submit }, prompt, button),
  view,
  invitation,
);
