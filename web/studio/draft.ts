import type { GenerateReply, GenerateRequest } from "@proto/gateway";
import type { Scene } from "@proto/scene";
import type { EditSceneRequest } from "@proto/studio";

import { keepsLayout } from "../room/direction";
import { captionOf } from "../room/spaces";
import { ApiError, Code, get, isRefusal, post } from "../shell/api";
import { toast } from "../shell/states";
import {
  type Address,
  type Change,
  isOfAFile,
  type Origin,
  originOf,
  requestOf,
  urlOf,
} from "./address";
import { keepWork, newId, readWork, type Redirection, type Step, type Work } from "./kept_work";

/** The server's limit. */
const EDITS_A_CALL = 200;

const isRedirection = (step: Step): step is Redirection => "origin" in Object(step);

/** What is added comes from the same models as the room. */
function edit(scene: Scene, edits: Change[], signal?: AbortSignal, from?: Origin): Promise<Scene> {
  const models = from && requestOf(from).scene.models;
  return post<Scene, EditSceneRequest>("/v1/edit", { scene, edits, models }, signal);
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

async function editAll(first: Scene, edits: Change[], origin: Origin, signal?: AbortSignal) {
  let scene = first;
  for (let from = 0; from < edits.length; from += EDITS_A_CALL) {
    scene = await edit(scene, edits.slice(from, from + EDITS_A_CALL), signal, origin);
  }
  return scene;
}

/** Makes edits that were meant for another room. One that is refused does not take the others with it. */
async function replay(first: Scene, wanted: Change[], origin: Origin, signal?: AbortSignal) {
  let refusal = "";
  const note = (error: unknown): undefined => {
    if (!isRefusal(error, Code.invalidArgument)) throw error;
    refusal ||= error.message;
  };
  const whole = await editAll(first, wanted, origin, signal).catch(note);
  if (whole) return { scene: whole, edits: wanted };
  const made = { scene: first, edits: [] as Change[] };
  for (const change of wanted) {
    const scene = await edit(made.scene, [change], signal, origin).catch(note);
    if (scene) Object.assign(made, { scene, edits: [...made.edits, change] });
  }
  toast(`Some edits do not fit this room (${refusal}).`, "error");
  return made;
}

/** Work that was kept before scenes and origins had some of their fields gets those from the server. */
async function upToDate(work: Work, signal: AbortSignal): Promise<Work> {
  const whole = (scene: Scene) =>
    Object.hasOwn(scene, "phrases") ? scene : edit(scene, [], signal);
  const [first, scene] = [await whole(work.first), await whole(work.scene)];
  return Object.assign(work, { origin: originOf(work.origin), first, scene });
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
    const draft = kept && new Draft(await upToDate(kept, signal));
    if (isOfAFile(origin)) {
      if (draft) return draft;
      throw new ApiError(
        Code.notFound,
        "this browser does not keep that room; open its scene.json",
      );
    }
    // Another tab may have gone on with it.
    if (draft && urlOf({ origin: draft.origin, edits: draft.applied }) === urlOf({ origin, edits }))
      return draft;

    const scene = await generate(origin, signal);
    const { knowledge = "", library = "" } = scene.versions ?? {};
    const name = `${captionOf(scene)}, seed ${scene.seed}`;
    const fresh = Draft.begin(name, { ...origin, knowledge, library }, scene);
    const made = await replay(scene, edits, origin, signal);
    Object.assign(fresh.work, made, { made: made.edits.length });
    fresh.scenes[made.edits.length] = made.scene;
    return fresh;
  }

  /** From a scene.json or a world.json. The server reads it, so that it is checked as the command checks it. */
  static async read(name: string, saved: object, signal: AbortSignal): Promise<Draft> {
    const scene = await ("areas" in saved
      ? post<Scene>("/v1/worlds/scene", saved, signal)
      : edit(saved as Scene, [], signal));
    const draft = Draft.begin(`${captionOf(scene)} (${name})`, originOf({}), scene);
    await draft.keep();
    return draft;
  }

  /** Under which the browser keeps it. */
  get id(): string {
    return this.work.id;
  }

  /** With the versions that it was made with. It is empty for a file. */
  get origin(): Origin {
    return this.steps.findLast(isRedirection)?.origin ?? this.work.origin;
  }

  get scene(): Scene {
    return this.work.scene;
  }

  /** The edits that lead from the origin to the scene. */
  get applied(): Change[] {
    let edits: Change[] = [];
    for (const step of this.steps) edits = isRedirection(step) ? step.edits : [...edits, step];
    return edits;
  }

  private get steps(): Step[] {
    return this.work.edits.slice(0, this.work.made);
  }

  get canUndo(): boolean {
    return this.work.made > 0;
  }

  get canRedo(): boolean {
    return this.work.made < this.work.edits.length;
  }

  async apply(change: Change): Promise<void> {
    await this.add(change, await edit(this.scene, [change], undefined, this.origin));
  }

  /** Makes it anew with these settings, as a step that can be undone. It keeps its edits if its layout stays. */
  async redirect(change: Partial<Origin>): Promise<void> {
    const origin = { ...this.origin, ...change };
    const kept = keepsLayout(change) ? this.applied : [];
    const { scene, edits } = await replay(await generate(origin), kept, origin);
    if (kept.length < this.applied.length)
      toast("This is another layout. Undo brings back the one with your edits.");
    await this.add({ origin, edits }, scene);
  }

  /** Undoes with -1, and redoes with 1. */
  async step(by: -1 | 1): Promise<void> {
    if (by < 0 ? !this.canUndo : !this.canRedo) return;
    await this.goTo(this.work.made + by);
    await this.keep();
  }

  private add(step: Step, scene: Scene): Promise<void> {
    const { work } = this;
    work.scene = scene;
    work.edits = [...this.steps, step];
    this.scenes.length = ++work.made;
    this.scenes.push(scene);
    return this.keep();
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

  /** Steps whose scenes are not at hand are made again, from the last scene that is or the last origin. */
  private async goTo(count: number): Promise<void> {
    const known = this.scenes.findLastIndex((scene, made) => scene && made <= count);
    const steps = this.work.edits.slice(known, count);
    const turn = steps.findLastIndex(isRedirection);
    const anew = steps[turn] as Redirection | undefined;
    const start = anew ? await generate(anew.origin) : (this.scenes[known] as Scene);
    const edits = [...(anew?.edits ?? []), ...(steps.slice(turn + 1) as Change[])];
    this.work.scene = this.scenes[count] = await editAll(start, edits, this.origin);
    this.work.made = count;
  }
}
