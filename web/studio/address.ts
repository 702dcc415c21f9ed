// All that makes a room again, as the page's address has it:
//   /?prompt=tavern&seed=3&time=night&knowledge=…&library=…&view=plan#edits=[{"pin":"bar_1"}]
// The edits are the API's own. They follow the "#", where no limit on a request's length holds, and
// so do a plan and a long prompt.
// A room from a file has only the id under which this browser keeps it: /?work=…

import type { SceneRequest } from "@proto/scene";
import type { Edit } from "@proto/studio";

import { requestFor, type Settings, settingsOf } from "../room/direction";
import type { Level } from "../room/spaces";
import type { Sparse } from "../shell/api";

export const LAST_SEED = 2 ** 32 - 1;
/** Characters of a prompt, as an address writes them, that are sent to the server with it. */
const LONGEST_IN_QUERY = 1000;
export const VIEWS = ["orbit", "plan", "walk", "seeds", "restarts"] as const;
export type View = (typeof VIEWS)[number];
export type Change = Sparse<Edit>;

/** Where a room comes from. What is empty is the server's default. */
export interface Origin extends Settings {
  prompt: string;
  seed: number;
  /** The JSON of the user's own `room` and `objects`, as a request has them. */
  plan: string;
  algorithm: string;
  knowledge: string;
  library: string;
  /** The hash of a scene on the server, in place of all the rest. */
  scene: string;
}

export interface Address {
  origin: Origin;
  edits: Change[];
  view: View;
  /** The space of a site that is picked, if any. */
  space?: string;
  /** The storey that is shown, if it is not the ground floor. */
  level?: Level;
  /** The id of the kept work that it goes on with, if any. */
  work?: string;
}

export function originOf(given: Partial<Origin>): Origin {
  const versions = { algorithm: "", knowledge: "", library: "" };
  return { prompt: "", seed: 1, plan: "", ...versions, scene: "", ...given, ...settingsOf(given) };
}

/** Whether it shows other rooms of the same prompt, and not the stage. */
export const isSheet = (view?: View): view is "seeds" | "restarts" =>
  view === "seeds" || view === "restarts";

/** Whether the server makes it for the asking, and so can with another seed or direction. */
export const isAskedFor = ({ prompt, plan }: Origin): boolean => Boolean(prompt || plan);

export const isOfAFile = (origin: Origin): boolean => !isAskedFor(origin) && !origin.scene;

export const urlOfWork = (work: string): string => urlOf({ origin: originOf({}), work });

export function requestOf(origin: Origin) {
  const { prompt, seed, plan, algorithm, knowledge, library } = origin;
  const { room, objects, markers } = (readJson(plan) ?? {}) as Sparse<SceneRequest>;
  const scene: Sparse<SceneRequest> = {
    prompt,
    seed,
    algorithm,
    room,
    objects,
    ...(markers && { markers }),
    ...requestFor(origin),
  };
  return { scene, versions: { knowledge, library } };
}

/** `damaged` is whether it has edits or a plan that cannot be read, as when a link was cut short. */
export function readAddress({ search, hash }: Location | URL): Address & { damaged: boolean } {
  const fields = Object.fromEntries([
    ...new URLSearchParams(search),
    ...new URLSearchParams(hash.slice(1)),
  ]);
  const text = (name: string): string => fields[name] ?? "";
  const seedOf = (name: string): number | undefined =>
    /^\d+$/.test(text(name)) ? Math.min(Number(text(name)), LAST_SEED) : undefined;
  const plan = readJson(text("plan")) ? text("plan") : "";
  const origin: Origin = {
    prompt: text("prompt"),
    seed: seedOf("seed") ?? 1,
    plan,
    algorithm: text("algorithm"),
    knowledge: text("knowledge"),
    library: text("library"),
    scene: text("scene"),
    ...settingsOf({ ...fields, look_seed: seedOf("look_seed") }),
  };
  const view = VIEWS.find((name) => name === text("view")) ?? "orbit";
  // The server checks each.
  const edits = readJson(text("edits") || "[]");
  const [work, space, level] = [text("work"), text("space"), readLevel(text("storey"))];
  return {
    origin,
    view,
    edits: Array.isArray(edits) ? (edits as Change[]) : [],
    damaged: !Array.isArray(edits) || plan !== text("plan"),
    ...(work && { work }),
    ...(space && { space }),
    ...(level !== undefined && { level }),
  };
}

export function readLevel(text: string): Level | undefined {
  return text === "outside" ? text : /^-?\d+$/.test(text) ? Number(text) : undefined;
}

function readJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Those that are not empty. */
const written = (fields: object): string =>
  new URLSearchParams(
    Object.entries(fields)
      .map(([name, value]) => [name, String(value)])
      .filter(([, value]) => value),
  ).toString();

export function urlOf({
  origin,
  edits = [],
  view = "orbit",
  space = "",
  level,
  work = "",
}: Partial<Address> & { origin: Origin }): string {
  const shown = { view: view === "orbit" ? "" : view, space, storey: (!space && level) || "" };
  if (isOfAFile(origin)) return work ? `/?${written({ work, ...shown })}` : "/";
  const { prompt, plan, scene } = origin;
  const isLong = written({ prompt }).length > LONGEST_IN_QUERY;
  const asked = scene ? { scene } : { ...origin, prompt: isLong ? "" : prompt, plan: "" };
  const rest = written({
    prompt: isLong ? prompt : "",
    plan,
    edits: edits.length > 0 ? JSON.stringify(edits) : "",
  });
  return `/?${written({ ...asked, ...shown })}${rest && `#${rest}`}`;
}
