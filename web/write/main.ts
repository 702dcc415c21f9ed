// /write/ is the page to write a story in. ?story=NAME opens one from the shelf.

import type { ShelvedStory } from "@proto/world";
import type { CompiledStory, CompileStoryRequest, StoryFault } from "@proto/writing";

import { Keepsake } from "../game/keepsake";
import { Saves } from "../game/saving";
import { get, isAbort, post } from "../shell/api";
import { type Child, fill, h, main } from "../shell/dom";
import { saveFile } from "../shell/saving";
import { describe, toastError } from "../shell/states";
import { OwnStory } from "../stories/own_story";
import { readText } from "../stories/text_file";
import { Editor } from "./editor";
import { FIRST_STORY, FORMS } from "./forms";
import { drawMap } from "./map";

const PAUSE_MS = 350;
const FILE = "draft.story";

const draft = new Keepsake<string>("draft");
/** The draft's own place on the shelf, which each Play replaces. */
const shelved = new OwnStory("0");

const editor = new Editor();
const verdict = h("p", { class: "grow", role: "status" });
const map = h("div", { class: "map-frame" });
const faults = h("ol", { class: "faults", "aria-label": "Faults" });
const results = h("div", { class: "stack" });
const playButton = h(
  "button",
  { class: "primary", onclick: () => play().catch(toastError) },
  "Play",
);
const picker = h("input", {
  type: "file",
  accept: ".story,.txt,.ni",
  hidden: true,
  onchange: openFile,
});

let timer: number | undefined;
let asking = new AbortController();
let title = "";
/** The text as it was last opened or saved to a file. */
let safe = FIRST_STORY;

const isError = ({ warning }: StoryFault): boolean => !warning;

const fold = (summary: string, ...content: Child[]): HTMLElement =>
  h("details", {}, h("summary", {}, summary), content);

function show(story: CompiledStory): void {
  const errors = story.faults.filter(isError).length;
  const steps = story.walkthrough.length;
  title = story.staging?.campaign?.title ?? title;
  editor.mark(story.faults);
  verdict.className = `grow ${errors > 0 ? "bad" : steps > 0 ? "good" : "muted"}`;
  fill(
    verdict,
    errors > 0
      ? `${errors} ${errors > 1 ? "things" : "thing"} to mend`
      : steps > 0
        ? `It can be won in ${steps} ${steps > 1 ? "steps" : "step"}`
        : "It can be played",
  );
  playButton.disabled = errors > 0;
  fill(
    faults,
    story.faults.map((fault) =>
      h(
        "li",
        {},
        h(
          "button",
          { class: "quiet", disabled: fault.line === 0, onclick: () => editor.select(fault) },
          h(
            "span",
            { class: `badge ${isError(fault) ? "bad" : "accent"}` },
            fault.line > 0 ? `Line ${fault.line}` : "Story",
          ),
          fault.message,
        ),
      ),
    ),
  );
  fill(
    map,
    story.map?.rooms.length
      ? drawMap(story.map, (line) => editor.goTo(line))
      : h("p", { class: "muted" }, "The map appears as you name rooms."),
  );
  const open = [...results.querySelectorAll("details[open] summary")].map(
    (each) => each.textContent,
  );
  fill(
    results,
    steps > 0 &&
      fold(
        "One way to win",
        h(
          "ol",
          {},
          story.walkthrough.map((step) => h("li", {}, step)),
        ),
      ),
    story.domain && fold("As PDDL", h("pre", {}, story.domain, "\n", story.problem)),
  );
  for (const details of results.querySelectorAll("details"))
    details.open = open.includes(details.querySelector("summary")?.textContent ?? "");
}

/** Nothing if the text has changed since, or the server refused it. */
async function compile(): Promise<CompiledStory | undefined> {
  window.clearTimeout(timer);
  asking.abort();
  asking = new AbortController();
  try {
    const request = { sentences: editor.text, file: FILE };
    const story = await post<CompiledStory, CompileStoryRequest>(
      "/v1/stories/compile",
      request,
      asking.signal,
    );
    show(story);
    return story;
  } catch (error) {
    if (isAbort(error)) return undefined;
    verdict.className = "grow bad";
    fill(verdict, describe(error));
    return undefined;
  }
}

function keep(): void {
  try {
    draft.write(editor.text);
  } catch (error) {
    toastError(error);
  }
}

async function play(): Promise<void> {
  const text = editor.text;
  const story = await compile();
  if (!story || story.faults.some(isError)) return;
  // A game that was saved in an earlier draft would go on in that one.
  if (shelved.read()?.written?.text !== text) new Saves(shelved.savesKey).forget();
  shelved.write({
    name: "your story",
    domain: { name: "domain.pddl", text: story.domain },
    problems: [{ name: "problem.pddl", text: story.problem }],
    staging: story.staging,
    written: { name: FILE, text },
  });
  location.assign(`/stories/${shelved.href}`);
}

function replace(text: string): void {
  const isLost = ![safe, text, ""].includes(editor.text);
  if (isLost && !confirm("Replace the story that you are writing? Download it first to keep it."))
    return;
  editor.text = text;
  safe = editor.text;
  keep();
  void compile();
}

function openFile(): void {
  const [file] = picker.files ?? [];
  if (file) readText(file).then(({ text }) => replace(text), toastError);
  picker.value = "";
}

function download(): void {
  saveFile(new Blob([(safe = editor.text)], { type: "text/plain" }), title || "story", "story");
}

async function openShelved(name: string): Promise<void> {
  const { written } = await get<ShelvedStory>(`/v1/stories/${encodeURIComponent(name)}`);
  history.replaceState(null, "", location.pathname);
  if (!written) throw new Error(`${name} is written in PDDL, and has no sentences to open`);
  replace(written.text);
}

editor.text = draft.read() ?? FIRST_STORY;
editor.onInput = () => {
  keep();
  asking.abort();
  playButton.disabled = false;
  window.clearTimeout(timer);
  timer = window.setTimeout(() => void compile(), PAUSE_MS);
};

main().className = "writing";
fill(
  main(),
  h(
    "div",
    { class: "row tools" },
    h("h1", {}, "Write a story"),
    verdict,
    picker,
    h("button", { onclick: () => picker.click() }, "Open"),
    h("button", { onclick: download }, "Download"),
    playButton,
  ),
  editor.element,
  h(
    "aside",
    { class: "stack" },
    map,
    faults,
    results,
    fold(
      "What you can write",
      FORMS.map(([heading, example]) => [h("h3", {}, heading), h("pre", {}, example)]),
    ),
  ),
);
void compile();
const wanted = new URLSearchParams(location.search).get("story");
if (wanted) openShelved(wanted).catch(toastError);
