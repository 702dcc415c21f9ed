// The files that the studio opens: a saved scene or world, or a plan to furnish.

import type { SceneRequest } from "@proto/scene";

import { ApiError, Code, encoded, post } from "../shell/api";
import { h } from "../shell/dom";

/** The server's limit. */
const MOST_BYTES = 32 << 20;
/** An address holds the plan, and browsers take no longer ones than some times this. */
const MOST_PLAN_CHARACTERS = 200_000;

const CURE = "choose a scene.json, a world.json or a plan";

function objectIn(text: string): object {
  try {
    return Object(JSON.parse(text)) as object;
  } catch {
    return {};
  }
}

/** The server checks what is in it, as the command does. `plan` is for an Origin. */
export async function readFile(file: File): Promise<{ saved: object } | { plan: string }> {
  const refusal = (message: string) => new ApiError(Code.invalidArgument, message);
  if (file.size > MOST_BYTES) throw refusal(`that file is over 32 MiB; ${CURE}`);
  const saved = objectIn(await file.text());
  if (["placements", "areas", "format"].some((field) => field in saved)) return { saved };
  const read = await post<SceneRequest>("/v1/plans/read", await encoded(file));
  const plan = JSON.stringify({ room: read.room, objects: read.objects, markers: read.markers });
  if (plan.length <= MOST_PLAN_CHARACTERS) return { plan };
  throw refusal("that plan is over 200,000 characters; give it to `diorama scene --room`");
}

/** A hidden field for such a file. Click it to ask for one. */
export function fileChooser(chosen: (file: File) => void): HTMLInputElement {
  const chooser: HTMLInputElement = h("input", {
    type: "file",
    accept: ".json,.tmj,.tmx,application/json",
    hidden: true,
    onchange: () => {
      if (chooser.files?.[0]) chosen(chooser.files[0]);
      chooser.value = "";
    },
  });
  return chooser;
}
