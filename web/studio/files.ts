// The files that the studio opens: a saved scene or world, or a plan to furnish.

import { ApiError, Code } from "../shell/api";
import { h } from "../shell/dom";

/** The server's limit. */
const MOST_BYTES = 32 << 20;
/** An address holds the plan, and browsers take no longer ones than some times this. */
const MOST_PLAN_CHARACTERS = 200_000;

const CURE = "choose a scene.json, a world.json or a plan";
const TILED =
  "that looks like a Tiled map; run `diorama scene --room MAP`, and open the scene.json that it writes";

/** The server checks what is in it, as the command does. `plan` is for an Origin. */
export async function readFile(file: File): Promise<{ saved: object } | { plan: string }> {
  const refusal = (message: string) => new ApiError(Code.invalidArgument, message);
  if (file.size > MOST_BYTES) throw refusal(`that file is over 32 MiB; ${CURE}`);
  let saved: Record<string, unknown>;
  try {
    saved = Object(JSON.parse(await file.text())) as typeof saved;
  } catch {
    throw refusal(/\.tmx$/i.test(file.name) ? TILED : `that file is not JSON; ${CURE}`);
  }
  if ("layers" in saved) throw refusal(TILED);
  if (["placements", "areas", "format"].some((field) => field in saved)) return { saved };
  const { markers, ...rest } = saved;
  const { room, objects } = rest;
  const plan = JSON.stringify({
    ...(room || objects ? { room, objects } : { room: rest }),
    markers: markers ? [markers].flat() : undefined,
  });
  if (plan.length <= MOST_PLAN_CHARACTERS) return { plan };
  throw refusal("that plan is over 200,000 characters; give it to `diorama scene --room`");
}

/** A hidden field for such a file. Click it to ask for one. */
export function fileChooser(chosen: (file: File) => void): HTMLInputElement {
  const chooser: HTMLInputElement = h("input", {
    type: "file",
    accept: ".json,application/json",
    hidden: true,
    onchange: () => {
      if (chooser.files?.[0]) chosen(chooser.files[0]);
      chooser.value = "";
    },
  });
  return chooser;
}
