import type { GenerateReply, GenerateRequest } from "@proto/gateway";
import type { Scene } from "@proto/scene";
import type { EditSceneRequest } from "@proto/studio";

import { titleOf } from "../room/spaces";
import { ApiError, Code, get, isRefusal, post } from "../shell/api";
import { toast } from "../shell/states";
import { type Address, type Change, isOfAFile, type Origin, originOf, requestOf } from "./address";
import { keepWork, newId, readWork, type Work } from "./kept_work";

// The server's limits.
const EDITS_A_CALL = 200;
const MOST_FILE_BYTES = 32 << 20;

const CURE = "choose a scene.json or a world.json";

function edit(scene: Scene, edits: Change[], signal?: AbortSignal): Promise<Scene> {
  return post<Scene, EditSceneRequest>("/v1/edit", { scene, edits }, signal);
}

export async function generate(origin: Origin, signal?: AbortSignal): Promise<Scene> {
  if (origin.scene) return get(`/v1/scenes/${encodeURIComponent(origin.scene)}`, signal);
  try {
    const reply = await post<GenerateReply, GenerateRequest>(
      "/v1/generate",
      requestOf(origin),
      signal,
    );
    return reply.scene as Scene;
  } catch (error) {
    const namesVersions = origin.knowledge || origin.library;
    if (!namesVersions || !isRefusal(error, Code.failedPrecondition)) throw error;
    toast("This address was made with other facts or models, so the room may differ.");
    return generate({ ...origin, knowledge: "", library: "" }, signal);
  }
}

/** A room and its edits, which can be undone and redone. One change is made at a time, and kept. */
export class Draft {
  /** The scene after each number of edits, where it is known. */
  private readonly scenes: (Scene | undefined)[];
  private hasWarned = false;

  private constructor(private readonly work: Work) {
    this.scenes = [work.first];
    this.scenes[work.made] = work.scene;
  }

  private static begin(name: string, origin: Origin, scene: Scene): Draft {
    const unsaved = { id: newId(), stamp: "", savedMs: 0 };
    return new Draft({ ...unsaved, name, origin, first: scene, scene, edits: [], made: 0 });
  }

  static async open({ origin, edits, work }: Address, signal: AbortSignal): Promise<Draft> {
    const kept = work ? await readWork(work) : undefined;
    const draft = kept && new Draft(kept);
    if (isOfAFile(origin)) {
      if (draft) return draft;
      throw new ApiError(
        Code.notFound,
        "this browser does not keep that room; open its scene.json",
      );
    }
    // Another tab may have gone on with it.
    if (draft && JSON.stringify(draft.applied) === JSON.stringify(edits)) return draft;

    const scene = await generate(origin, signal);
    const { knowledge = "", library = "" } = scene.versions ?? {};
    const name = `${scene.prompt || titleOf(scene)}, seed ${scene.seed}`;
    const fresh = Draft.begin(name, { ...origin, knowledge, library }, scene);
    await fresh.replay(edits, signal);
    return fresh;
  }

  /** From a scene.json or a world.json. The server reads it, so that it is checked as the command checks it. */
  static async read(file: File, signal: AbortSignal): Promise<Draft> {
    if (file.size > MOST_FILE_BYTES) {
      throw new ApiError(Code.invalidArgument, `that file is over 32 MiB; ${CURE}`);
    }
    let saved: object;
    try {
      saved = Object(JSON.parse(await file.text())) as object;
    } catch {
      throw new ApiError(Code.invalidArgument, `that file is not JSON; ${CURE}`);
    }
    const scene = await ("areas" in saved
      ? post<Scene>("/v1/worlds/scene", saved, signal)
      : edit(saved as Scene, [], signal));
    const draft = Draft.begin(
      `${scene.prompt || titleOf(scene)} (${file.name})`,
      originOf({}),
      scene,
    );
    await draft.keep();
    return draft;
  }

  /** Under which the browser keeps it. */
  get id(): string {
    return this.work.id;
  }

  /** With the versions that it was made with. It is empty for a file. */
  get origin(): Origin {
    return this.work.origin;
  }

  get scene(): Scene {
    return this.work.scene;
  }

  get applied(): Change[] {
    return this.work.edits.slice(0, this.work.made);
  }

  get canUndo(): boolean {
    return this.work.made > 0;
  }

  get canRedo(): boolean {
    return this.work.made < this.work.edits.length;
  }

  async apply(change: Change): Promise<void> {
    await this.make(change);
    await this.keep();
  }

  /** Undoes with -1, and redoes with 1. */
  async step(by: -1 | 1): Promise<void> {
    if (by < 0 ? !this.canUndo : !this.canRedo) return;
    await this.goTo(this.work.made + by);
    await this.keep();
  }

  private async make(change: Change, signal?: AbortSignal): Promise<void> {
    const { work } = this;
    work.scene = await edit(work.scene, [change], signal);
    work.edits = [...this.applied, change];
    this.scenes.length = ++work.made;
    this.scenes.push(work.scene);
  }

  private async keep(): Promise<void> {
    this.work.savedMs = Date.now();
    const isKept = await keepWork(this.work);
    if (!isKept && !this.hasWarned) {
      toast(
        "This browser's storage is full or shut, so it cannot keep this room. " +
          "Download its JSON, or forget some recent work on the first page.",
        "error",
      );
    }
    this.hasWarned = !isKept;
  }

  /** Makes an address's edits. One that is refused does not take the others with it. */
  private async replay(edits: Change[], signal: AbortSignal): Promise<void> {
    let refusal = "";
    const note = (error: unknown): void => {
      if (!isRefusal(error, Code.invalidArgument)) throw error;
      refusal ||= error.message;
    };
    this.work.edits = edits;
    await this.goTo(edits.length, signal).catch(note);
    if (!refusal) return;
    this.work.edits = [];
    for (const change of edits) await this.make(change, signal).catch(note);
    toast(`Some of the address's edits do not fit this room (${refusal}).`, "error");
  }

  /** Edits whose scenes are not at hand are made again from the last one that is. */
  private async goTo(count: number, signal?: AbortSignal): Promise<void> {
    let from = this.scenes.findLastIndex((scene, made) => scene && made <= count);
    let scene = this.scenes[from] as Scene;
    while (from < count) {
      const edits = this.work.edits.slice(from, Math.min(count, from + EDITS_A_CALL));
      scene = await edit(scene, edits, signal);
      this.scenes[(from += edits.length)] = scene;
    }
    this.work.scene = scene;
    this.work.made = count;
  }
}
