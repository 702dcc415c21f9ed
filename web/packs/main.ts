// Reviewing a pack of models: how each is read, corrections to that, and what it can furnish.

import type { OriginalFile } from "@proto/assets";
import type { ListPlacesReply } from "@proto/expander";
import type { PackRequest, PackReview } from "@proto/packs";

import { get, post } from "../shell/api";
import { form, ignoreDoubleClicks } from "../shell/controls";
import { type Child, fill, h, main } from "../shell/dom";
import { saveFile } from "../shell/saving";
import { emptyState, errorState, loadingState, toast, toastError } from "../shell/states";
import { counted } from "../shell/words";
import { chosenFolder, droppedFolder, type Folder, upload } from "./folder";
import { manifestOf, modelCard } from "./model_card";
import { placesSection } from "./places";

interface Pack {
  files: OriginalFile[];
  tooLarge: string[];
  review: PackReview;
  /** There are corrections that the server has not seen, or that are not saved. */
  isEdited?: boolean;
  isUnsaved?: boolean;
  isAdded?: boolean;
}

const chooser = h("input", { type: "file", hidden: true, webkitdirectory: true });
const things = h("datalist", { id: "things" });
const library = h("input", { value: "mine", required: true, "aria-label": "Library" });
const content = h("div", { class: "stack" });
let current: Pack | undefined;

const chooseButton = (name: string, kind?: string): HTMLElement =>
  h("button", { type: "button", class: kind, onclick: () => chooser.click() }, name);

function dropZone(): HTMLElement {
  const zone = emptyState(
    "Drop a pack's folder here",
    "See each model's name, size, front and surfaces, correct them, and learn which places the " +
      "pack can furnish. Nothing joins a library until you say so.",
  );
  zone.classList.add("drop");
  zone.append(chooseButton("Choose a folder", "primary"));
  return zone;
}

/** The server reads it again with the corrections. If it cannot, they stay on the page. */
async function send(pack: Pack, into?: string): Promise<void> {
  const request = { files: pack.files, manifest: manifestOf(pack.review.models), library: into };
  content.inert = true;
  toast("Reading the pack…");
  try {
    const review = await post<PackReview, PackRequest>(
      into ? "/v1/packs" : "/v1/packs/review",
      request,
    );
    pack.isAdded ||= Boolean(into);
    // A row that is refused would be missing from the next manifest.
    if (review.refused.length > 0) throw new Error(review.refused[0]);
    Object.assign(pack, { review: { ...review, refused: pack.review.refused }, isEdited: false });
    document.querySelector(".toast")?.remove();
    if (pack === current) show(pack);
  } finally {
    content.inert = false;
  }
}

async function save(pack: Pack): Promise<void> {
  if (pack.isEdited) await send(pack);
  saveFile(new Blob([pack.review.manifest], { type: "text/csv" }), "models", "csv");
  pack.isUnsaved = false;
  toast("Put models.csv in the pack's folder: diorama assets add then reads it.");
}

async function add(pack: Pack): Promise<void> {
  await send(pack, library.value);
  toast(`Added ${counted(pack.review.models.length, "model")}. Open a place to see them in it.`);
}

function remarks(title: string, lines: string[], open: boolean): Child {
  const items = lines.map((line) => h("li", {}, line));
  return (
    lines.length > 0 &&
    h("details", { class: "card", open }, h("summary", {}, title), h("ul", {}, items))
  );
}

function show(pack: Pack): void {
  const { models, places, notes } = pack.review;
  const refused = [
    ...pack.review.refused,
    ...pack.tooLarge.map((path) => `${path}: is over 15 MiB; use diorama assets add`),
  ];
  const again = h(
    "button",
    { disabled: true, onclick: () => send(pack).catch(toastError) },
    "Apply",
  );
  const onchange = (): void => {
    pack.isEdited = pack.isUnsaved = true;
    again.disabled = false;
  };
  const unknown = models.filter(({ known }) => !known);
  fill(
    content,
    h(
      "div",
      { class: "row bar" },
      h("h1", { class: "grow" }, counted(models.length, "model")),
      chooseButton("Another folder", "quiet"),
      models.length > 0 && [
        again,
        h("button", { onclick: () => save(pack).catch(toastError) }, "Save manifest"),
        form(
          { class: "row" },
          () => add(pack).catch(toastError),
          library,
          h("button", { class: "primary" }, "Add to library"),
        ),
      ],
    ),
    remarks(`${counted(refused.length, "file")} could not be read`, refused, true),
    remarks(counted(notes.length, "note"), notes, false),
    models.length > 0 && [
      placesSection(places, Boolean(pack.isAdded)),
      h("h2", {}, "Models"),
      h(
        "p",
        { class: "muted" },
        "Each should face its red arrow. Things can stand on what is green.",
      ),
    ],
    h(
      "div",
      { class: "cards" },
      [...unknown, ...models.filter(({ known }) => known)].map((one) => modelCard(one, onchange)),
    ),
  );
}

async function open(coming: Folder | Promise<Folder>): Promise<void> {
  if (current?.isUnsaved && !confirm("Your corrections are not saved. Leave them?")) return;
  current = undefined;
  try {
    const { files, tooLarge } = await upload(await coming, (done, total) =>
      fill(content, loadingState(`Sending ${done} of ${counted(total, "file")}…`)),
    );
    fill(content, loadingState("Reading the models…"));
    const review = await post<PackReview, PackRequest>("/v1/packs/review", { files });
    show((current = { files, tooLarge, review }));
    const known = await get<ListPlacesReply>("/v1/places").catch(() => undefined);
    fill(
      things,
      known?.things.map(({ name }) => h("option", { value: name })),
    );
  } catch (error) {
    fill(
      content,
      errorState(error, () => open(coming)),
      dropZone(),
    );
  }
}

chooser.addEventListener("change", () => {
  const folder = chosenFolder(chooser.files ?? []);
  chooser.value = "";
  if (folder.size > 0) void open(folder);
});
addEventListener("dragover", (event) => {
  event.preventDefault();
  main().classList.add("dragging");
});
addEventListener("dragleave", () => main().classList.remove("dragging"));
addEventListener("drop", (event) => {
  event.preventDefault();
  main().classList.remove("dragging");
  if (event.dataTransfer?.types.includes("Files")) void open(droppedFolder(event.dataTransfer));
});
addEventListener("beforeunload", (event) => {
  if (current?.isUnsaved) event.preventDefault();
});

ignoreDoubleClicks();
fill(content, dropZone());
fill(main(), content, chooser, things);
