// The catalog: the server's batches, and the rooms of one as its jobs end.

import type { Batch } from "@proto/gateway";

import { ignoreDoubleClicks, keepingFocus } from "../shell/controls";
import { type Child, fill, h, main } from "../shell/dom";
import { icon } from "../shell/icons";
import { emptyState, errorState, loadingState } from "../shell/states";
import { counted, moment } from "../shell/words";
import { addressOf, asked, note } from "./address";
import { Batches, readJob } from "./batches";
import { nameOf } from "./job_tile";
import { openNewBatch } from "./new_batch";
import { watchBatch, watchSearch, watchSingleJobs } from "./watching";

const LOOK_AGAIN_MS = 3000;
const TYPING_PAUSE_MS = 200;
/** The server takes 200 bytes. */
const LONGEST_SEARCH = 60;
const BATCHES_AT_ONCE = 12;
/** In the address, in place of a batch's id. */
const SINGLE = "single";

const batches = new Batches();
const titles = new Map<string, Promise<string>>();
const list = h("nav", { class: "batches", "aria-label": "Batches" });
const board = h("section", { class: "stack", "aria-label": "Jobs" });
const search = h("input", {
  type: "search",
  maxlength: LONGEST_SEARCH,
  placeholder: "Search all batches",
  "aria-label": "Search all batches",
  oninput: () => noteSearch(),
});
const columns = h("div", { class: "columns" }, h("div", { class: "stack" }, search, list), board);
const body = h("div");
let listed = BATCHES_AT_ONCE;
let typing: number | undefined;
let watching = new AbortController();

const singles = (): Batch[] => batches.newestFirst.filter(({ size }) => size === 1);
const several = (): Batch[] => batches.newestFirst.filter(({ size }) => size > 1);
const chosen = (): string => (asked("words") ? "" : asked("batch"));

/** Its first and last prompts. */
async function readTitle({ id, size }: Batch): Promise<string> {
  const jobs = await Promise.all([0, size - 1].map((index) => readJob(`${id}-${index}`)));
  const prompts = new Set(jobs.flatMap((job) => (job ? nameOf(job) : [])));
  return [...prompts].join(" … ") || "Expired";
}

function entry(id: string, title: Child, jobs: number, newest?: Batch): HTMLElement {
  const when = moment(Number(newest?.accepted_ms));
  return h(
    "a",
    { id: `batch-${id}`, href: addressOf(id), "aria-current": id === chosen() },
    title,
    h("span", { class: "muted small" }, `${counted(jobs, "job")} · ${when}`),
  );
}

function drawList(): void {
  const entries = several()
    .slice(0, listed)
    .map((batch) => {
      const title = h("b", {}, "Batch");
      if (!titles.has(batch.id)) titles.set(batch.id, readTitle(batch));
      titles.get(batch.id)?.then(
        (text) => (title.textContent = text),
        () => titles.delete(batch.id),
      );
      return entry(batch.id, title, batch.size, batch);
    });
  const showOlder = (): void => {
    listed += BATCHES_AT_ONCE;
    drawList();
  };
  const lone = singles();
  keepingFocus(() =>
    fill(
      list,
      entries,
      several().length > listed &&
        h("button", { id: "older", onclick: showOlder }, "Older batches"),
      lone.length > 0 && entry(SINGLE, h("b", {}, "Single jobs"), lone.length, lone[0]),
    ),
  );
}

async function drawBoard(): Promise<void> {
  watching.abort();
  const { signal } = (watching = new AbortController());
  const id = chosen();
  const words = asked("words");
  fill(board, loadingState("Reading the jobs…"));
  const content = await (
    words
      ? watchSearch(words, signal)
      : id === SINGLE
        ? watchSingleJobs(singles(), signal)
        : watchBatch(id, signal)
  ).catch((error: unknown) => errorState(error, drawBoard));
  if (!signal.aborted) fill(board, content);
}

/** A search is one step in the browser's history, however many keys it takes. */
function noteSearch(): void {
  const words = search.value.trim();
  if (words === asked("words")) return;
  note({ words, page: "" }, asked("words") ? "replaceState" : "pushState");
  window.clearTimeout(typing);
  typing = window.setTimeout(draw, TYPING_PAUSE_MS);
}

function draw(): void {
  if (search.value.trim() !== asked("words")) search.value = asked("words");
  if (!asked("batch") && batches.newestFirst.length > 0)
    note({ batch: several()[0]?.id ?? SINGLE });
  if (!asked("batch")) {
    const advice = "A batch makes many rooms in the background, and none is lost if a server dies.";
    fill(
      body,
      h("div", { class: "card" }, emptyState("No batches yet", advice, " Choose New batch.")),
    );
    return;
  }
  if (!columns.isConnected) fill(body, columns);
  drawList();
  void drawBoard();
}

async function start(): Promise<void> {
  fill(body, loadingState("Listing the batches…"));
  try {
    await batches.look();
  } catch (error) {
    fill(body, errorState(error, start));
    return;
  }
  draw();
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN_MS));
    const lone = singles().length;
    if (document.hidden || !(await batches.look().catch(() => false))) continue;
    if (!columns.isConnected || (chosen() === SINGLE && singles().length > lone)) draw();
    else drawList();
  }
}

async function show({ id, size }: Batch): Promise<void> {
  await batches.look().catch(() => false);
  history.pushState(null, "", addressOf(size > 1 ? id : SINGLE));
  draw();
}

fill(
  main(),
  h(
    "header",
    { class: "row" },
    h(
      "div",
      { class: "grow" },
      h("h1", {}, "Catalog"),
      h(
        "p",
        { class: "muted" },
        "Rooms and buildings by the batch. Open any of them in the studio.",
      ),
    ),
    h(
      "button",
      { class: "primary", onclick: () => openNewBatch((batch) => void show(batch)) },
      icon("add"),
      "New batch",
    ),
  ),
  body,
);
ignoreDoubleClicks();
addEventListener("hashchange", draw);
void start();
