// All that makes a room again, as the page's address has it:
//   /?prompt=tavern&seed=3&knowledge=…&library=…&view=plan#edits=[{"pin":"bar_1"}]
// The edits are the API's own. They follow the "#", where no limit on a request's length holds.
// A room from a file has only the id under which this browser keeps it: /?work=…

import type { SceneRequest } from "@proto/scene";
import type { Edit } from "@proto/studio";

import type { Sparse } from "../shell/api";

export const LAST_SEED = 2 ** 32 - 1;
export const VIEWS = ["orbit", "plan", "walk", "seeds", "restarts"] as const;
export type View = (typeof VIEWS)[number];
export type Change = Sparse<Edit>;

/** Where a room comes from. What is empty is the server's default. */
export interface Origin {
  prompt: string;
  seed: number;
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
  /** The id of the kept work that it goes on with, if any. */
  work?: string;
}

export function originOf(given: Partial<Origin>): Origin {
  return { prompt: "", seed: 1, algorithm: "", knowledge: "", library: "", scene: "", ...given };
}

/** Whether it shows other rooms of the same prompt, and not the stage. */
export const isSheet = (view?: View): view is "seeds" | "restarts" =>
  view === "seeds" || view === "restarts";

export const isOfAFile = ({ prompt, scene }: Origin): boolean => !prompt && !scene;

export const urlOfWork = (work: string): string => urlOf({ origin: originOf({}), work });

export function requestOf({ prompt, seed, algorithm, knowledge, library }: Origin) {
  const scene: Sparse<SceneRequest> = { prompt, seed, algorithm };
  return { scene, versions: { knowledge, library } };
}

/** `damaged` is whether it has edits that cannot be read, as when a link was cut short. */
export function readAddress({ search, hash }: Location | URL): Address & { damaged: boolean } {
  const query = new URLSearchParams(search);
  const text = (name: string): string => query.get(name) ?? "";
  const seed = /^\d+$/.test(text("seed")) ? Math.min(Number(text("seed")), LAST_SEED) : 1;
  const origin: Origin = {
    prompt: text("prompt"),
    seed,
    algorithm: text("algorithm"),
    knowledge: text("knowledge"),
    library: text("library"),
    scene: text("scene"),
  };
  const view = VIEWS.find((name) => name === text("view")) ?? "orbit";
  const edits = readEdits(new URLSearchParams(hash.slice(1)).get("edits") ?? "[]");
  const [work, space] = [text("work"), text("space")];
  return {
    origin,
    view,
    edits: edits ?? [],
    damaged: !edits,
    ...(work && { work }),
    ...(space && { space }),
  };
}

/** The server checks each. */
function readEdits(json: string): Change[] | undefined {
  try {
    const edits: unknown = JSON.parse(json);
    return Array.isArray(edits) ? (edits as Change[]) : undefined;
  } catch {
    return undefined;
  }
}

export function urlOf({
  origin,
  edits = [],
  view,
  space = "",
  work = "",
}: Partial<Address> & { origin: Origin }): string {
  const { scene } = origin;
  const fields = isOfAFile(origin) ? { work } : scene ? { scene } : origin;
  const query = new URLSearchParams(
    Object.entries({ ...fields, view: view === "orbit" ? "" : (view ?? ""), space })
      .map(([name, value]) => [name, String(value)])
      .filter(([, value]) => value),
  ).toString();
  if (isOfAFile(origin)) return work ? `/?${query}` : "/";
  return `/?${query}${edits.length > 0 ? `#edits=${encodeURIComponent(JSON.stringify(edits))}` : ""}`;
}
