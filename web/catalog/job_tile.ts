import type { GenerateReply, GenerateRequest, Job } from "@proto/gateway";
import type { Scene } from "@proto/scene";

import { inWords, isSetting, settingsOf } from "../room/direction";
import { drawPlan } from "../room/plan_drawing";
import { Code, download, get, isRefusal, post } from "../shell/api";
import { type Child, fill, h } from "../shell/dom";
import { pictureFrom } from "../shell/pictures";
import { saveFile } from "../shell/saving";
import { describe, toastError } from "../shell/states";
import { counted } from "../shell/words";
import { originOf, urlOf } from "../studio/address";

const TONES: Partial<Record<Job["state"], string>> = {
  RUNNING: "info",
  DONE: "good",
  FAILED: "bad",
};
const FILES = [
  ["glb", "GLB", "glb"],
  ["picture", "PNG", "png"],
  ["scene", "JSON", "json"],
] as const;

/** Its prompt, or the name of its story's problem. */
export function nameOf({ request }: Job): string {
  const { prompt = "", story, room } = request?.scene ?? {};
  if (!story)
    return (
      prompt || (room?.spaces.length ? `Plan of ${counted(room.spaces.length, "space")}` : "Room")
    );
  const name = /\(\s*problem\s+([^\s()]+)/i.exec(story.problem.replace(/;.*/g, ""))?.[1];
  return `Story: ${name?.toLowerCase() ?? story.problem_file}`;
}

/** A file that has expired is made again, with the same bytes. */
async function fetchFile(job: Job, kind: (typeof FILES)[number][0]): Promise<Blob> {
  const path = `/v1/${kind === "scene" ? "scenes" : "blobs"}/${job.files?.[kind]}`;
  try {
    return await download(path);
  } catch (error) {
    if (!isRefusal(error, Code.notFound)) throw error;
    await post<GenerateReply, GenerateRequest>("/v1/generate", job.request ?? {});
    return download(path);
  }
}

/** By its prompt if the studio can ask for the same, as that address outlives the job. */
function studioUrl({ request, files }: Job): string {
  const { prompt = "", seed = 0, algorithm = "", ...rest } = request?.scene ?? {};
  const { knowledge = "", library = "" } = request?.versions ?? {};
  const isPlain = Object.entries(rest).every(
    ([name, part]) => isSetting(name) || (Array.isArray(part) ? !part.length : !part),
  );
  const origin = isPlain
    ? { prompt, seed, algorithm, knowledge, library, ...settingsOf(rest) }
    : { scene: files?.scene };
  return urlOf({ origin: originOf(origin) });
}

async function pictureOf(job: Job, name: string): Promise<Child> {
  if (job.files?.picture) return pictureFrom(await fetchFile(job, "picture"), name);
  return drawPlan(await get<Scene>(`/v1/scenes/${job.files?.scene}`));
}

export function jobTile(job: Job): HTMLElement {
  const [name, seed] = [nameOf(job), job.request?.scene?.seed ?? 0];
  const settings = inWords(settingsOf(job.request?.scene ?? {}));
  const isDone = job.state === "DONE";
  const picture = isDone
    ? h("a", {
        class: "picture",
        href: studioUrl(job),
        "aria-label": `Open ${name}, seed ${seed}`,
      })
    : h("span", { class: "picture" }, job.state === "RUNNING" && h("span", { class: "spinner" }));
  if (job.error) fill(picture, h("p", { class: "bad small" }, describe(job.error.message)));
  if (isDone) {
    pictureOf(job, name).then(
      (shown) => fill(picture, shown),
      () => fill(picture, h("p", { class: "muted small" }, "No picture. Open it in the studio.")),
    );
  }
  const files = FILES.filter(([kind]) => job.files?.[kind]).map(([kind, format, extension]) => {
    const onclick = () =>
      fetchFile(job, kind).then((file) => saveFile(file, `${name} ${seed}`, extension), toastError);
    return h("button", { class: "quiet", title: `Download the ${format}`, onclick }, format);
  });
  return h(
    "article",
    { class: "tile" },
    picture,
    h(
      "div",
      { class: "caption" },
      h(
        "div",
        { class: "row" },
        h("span", { class: "grow name", title: name }, name),
        h("span", { class: `badge ${TONES[job.state] ?? ""}` }, job.state.toLowerCase()),
      ),
      settings && h("small", {}, settings),
      h("div", { class: "row files" }, h("small", { class: "grow" }, `Seed ${seed}`), files),
    ),
  );
}
