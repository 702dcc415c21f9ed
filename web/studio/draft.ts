import type { GenerateReply, GenerateRequest } from "@proto/gateway";
import type { Scene } from "@proto/scene";
import type { EditSceneRequest } from "@proto/studio";

import { ApiError, Code, get, isRefusal, post } from "../shell/api";
import { toast } from "../shell/states";
import { type Change, type Origin, requestOf } from "./address";

// The server's limits.
const EDITS_A_CALL = 200;
const MOST_FILE_BYTES = 16 << 20;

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

/** A room and its edits, which can be undone and redone. One change is made at a time. */
export class Draft {
  private edits: Change[] = [];
  /** The scene after each number of edits, where it is known. */
  private readonly scenes: (Scene | undefined)[];
  private made = 0;

  private constructor(
    /** With the versions that it was made with. It is empty for a file. */
    readonly origin: Origin,
    public scene: Scene,
  ) {
    this.scenes = [scene];
  }

  static async open(origin: Origin, edits: Change[], signal: AbortSignal): Promise<Draft> {
    const scene = await generate(origin, signal);
    const { knowledge = "", library = "" } = scene.versions ?? {};
    const draft = new Draft({ ...origin, knowledge, library }, scene);
    draft.edits = edits;
    try {
      await draft.goTo(edits.length, signal);
    } catch (error) {
      if (!isRefusal(error, Code.invalidArgument)) throw error;
      toast(`The address's edits do not fit this room (${error.message}).`, "error");
      draft.edits = [];
    }
    return draft;
  }

  /** From a scene.json. The server reads it, so that it is checked as the command checks it. */
  static async read(file: Blob, origin: Origin, signal: AbortSignal): Promise<Draft> {
    if (file.size > MOST_FILE_BYTES) {
      throw new ApiError(Code.invalidArgument, "that file is over 16 MiB; choose a scene.json");
    }
    let scene: Scene;
    try {
      scene = JSON.parse(await file.text()) as Scene;
    } catch {
      throw new ApiError(Code.invalidArgument, "that file is not JSON; choose a scene.json");
    }
    return new Draft(origin, await edit(scene, [], signal));
  }

  get applied(): Change[] {
    return this.edits.slice(0, this.made);
  }

  get canUndo(): boolean {
    return this.made > 0;
  }

  get canRedo(): boolean {
    return this.made < this.edits.length;
  }

  async apply(change: Change): Promise<void> {
    this.scene = await edit(this.scene, [change]);
    this.edits = [...this.applied, change];
    this.scenes.length = ++this.made;
    this.scenes.push(this.scene);
  }

  async undo(): Promise<void> {
    if (this.canUndo) await this.goTo(this.made - 1);
  }

  async redo(): Promise<void> {
    if (this.canRedo) await this.goTo(this.made + 1);
  }

  /** Edits that came in the address are made again from the last scene that is known. */
  private async goTo(count: number, signal?: AbortSignal): Promise<void> {
    let from = this.scenes.findLastIndex((scene, made) => scene && made <= count);
    let scene = this.scenes[from] as Scene;
    while (from < count) {
      const edits = this.edits.slice(from, Math.min(count, from + EDITS_A_CALL));
      scene = await edit(scene, edits, signal);
      this.scenes[(from += edits.length)] = scene;
    }
    this.scene = scene;
    this.made = count;
  }
}
