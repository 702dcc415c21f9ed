// A pack's rigged figure, which moves by its artist's own animations.

import type { FullModel } from "@proto/model";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { download } from "../../shell/api";
import { FIGURE_ORDER } from "./shapes";

/** For what the game shows, the words that artists name such an animation with, the best first. */
const CLIP_WORDS: Record<string, string[]> = {
  idle: ["idle", "standing", "stand", "static"],
  walk: ["walk", "walking", "run", "running"],
  run: ["run", "running", "sprint", "walk", "walking"],
  take: ["pick", "pickup", "take", "grab", "interact"],
  stoop: ["pick", "pickup", "crouch", "interact"],
  offer: ["give", "interact", "use"],
  work: ["interact", "use", "work", "working"],
  tinker: ["interact", "use", "work", "working"],
  shoot: ["shoot", "shooting", "fire", "attack"],
  strike: ["attack", "punch", "slash", "melee", "kick"],
  talk: ["talk", "talking", "wave", "yes", "cheer"],
  cast: ["cast", "spell", "spellcast", "attack"],
  drink: ["drink", "eat", "use"],
  lying: ["death", "die", "dead", "lie"],
  asleep: ["sleep", "lie", "death", "die"],
  sitting: ["sit", "sitting"],
  tied: ["sit", "sitting"],
};
/** These end in a pose that is then held. */
const HELD = ["lying", "asleep", "sitting", "tied"];
const FADE_SECONDS = 0.15;

const wordsOf = (name: string): string[] =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/);

/** The plainest of `names` for what is shown: "Walk" before "Walk_Backwards". */
export function clipFor(shown: string, names: string[]): string | undefined {
  for (const word of CLIP_WORDS[shown] ?? [shown]) {
    const fitting = names.filter((name) => wordsOf(name).includes(word));
    if (fitting.length > 0) return fitting.reduce((a, b) => (b.length < a.length ? b : a));
  }
  return undefined;
}

export class Actor {
  private readonly mixer: THREE.AnimationMixer;
  private readonly clips = new Map<string, THREE.AnimationClip | undefined>();
  private playing: THREE.AnimationAction | undefined;

  private constructor(
    readonly root: THREE.Object3D,
    private readonly animations: THREE.AnimationClip[],
  ) {
    this.mixer = new THREE.AnimationMixer(root);
    root.traverse((node) => {
      // A skin moves out of the box that it was modelled in.
      node.frustumCulled = false;
      node.renderOrder = FIGURE_ORDER;
    });
    this.play(["idle"], 0);
  }

  static async load({ hash }: FullModel): Promise<Actor> {
    const file = await download(`/v1/blobs/${encodeURIComponent(hash)}`);
    // Its images are blobs too.
    const read = await new GLTFLoader().parseAsync(await file.arrayBuffer(), "/v1/blobs/");
    return new Actor(read.scene, read.animations);
  }

  /** Goes on by `seconds` with the first of `wanted` that it has an animation for. */
  play(wanted: string[], seconds: number): void {
    const shown = wanted.find((one) => this.clipOf(one));
    const clip = shown === undefined ? undefined : this.clipOf(shown);
    if (shown !== undefined && clip && clip !== this.playing?.getClip()) {
      const next = this.mixer.clipAction(clip).reset();
      next.setLoop(HELD.includes(shown) ? THREE.LoopOnce : THREE.LoopRepeat, Infinity);
      next.clampWhenFinished = true;
      if (this.playing) next.crossFadeFrom(this.playing, FADE_SECONDS, false);
      this.playing = next.play();
      this.root.userData["animation"] = clip.name;
    }
    this.mixer.update(seconds);
  }

  private clipOf(shown: string): THREE.AnimationClip | undefined {
    if (!this.clips.has(shown)) {
      const names = this.animations.map(({ name }) => name);
      this.clips.set(shown, this.animations[names.indexOf(clipFor(shown, names) ?? "")]);
    }
    return this.clips.get(shown);
  }
}
