// Opens doors, drawers and lids. The renderer takes them apart and animates them, as for an engine.

import type { RenderReply, RenderRequest } from "@proto/renderer";
import type { Scene } from "@proto/scene";
import { type AnimationAction, AnimationMixer, LoopOnce, type Object3D } from "three";

import { readGlb, release } from "../../room/model_cache";
import { download, post } from "../../shell/api";

/** Those of one scene. */
export class Joints {
  private readonly files = new Map<string, Promise<Object3D>>();
  private readonly actions = new Map<string, Promise<AnimationAction | undefined>>();
  private readonly moving = new Set<AnimationAction>();

  constructor(private readonly scene: Scene) {}

  /**
   * Opens what has this id in the GLB and is shown as `shown`, or shuts it. False if nothing of it
   * has room to move.
   */
  async toggle(id: string, space: string, shown: Object3D): Promise<boolean> {
    const loading = this.actions.get(id) ?? this.swapIn(id, space, shown);
    this.actions.set(id, loading);
    loading.catch(() => this.actions.delete(id));
    const action = await loading;
    if (!action) return false;
    action.timeScale = -action.timeScale;
    action.paused = false;
    this.moving.add(action.play());
    return true;
  }

  /** Whether any has moved. */
  advance(seconds: number): boolean {
    const moves = this.moving.size > 0;
    for (const action of this.moving) {
      action.getMixer().update(seconds);
      if (action.paused) this.moving.delete(action);
    }
    return moves;
  }

  release(): void {
    for (const action of this.actions.values()) {
      action.then((its) => its && release(its.getRoot())).catch(() => undefined);
    }
  }

  private fileOf(space: string): Promise<Object3D> {
    const load = async (): Promise<Object3D> => {
      const placements = this.scene.placements.filter((thing) => thing.space === space);
      const scene = { ...this.scene, placements, play: undefined };
      const request = { scene, glb: true, engine: { joints: true } };
      const { glb } = await post<RenderReply, RenderRequest>("/v1/render", request);
      return readGlb(await download(`/v1/blobs/${glb}`));
    };
    const file = this.files.get(space) ?? load();
    this.files.set(space, file);
    file.catch(() => this.files.delete(space));
    return file;
  }

  private async swapIn(id: string, space: string, shown: Object3D) {
    const file = await this.fileOf(space);
    const node = file.children.find(({ userData }) => userData["id"] === id);
    const clip = file.animations.find(({ name }) => name === `${id}:open`);
    if (!node || !clip) return undefined;
    node.position.set(0, 0, 0);
    node.quaternion.identity();
    node.scale.setScalar(1);
    shown.clear().add(node);
    const action = new AnimationMixer(node).clipAction(clip).setLoop(LoopOnce, 1);
    action.clampWhenFinished = true;
    action.timeScale = -1;
    return action;
  }
}
