import { Object3D } from "three";

import { toastError } from "../../shell/states";
import type { GameStateManager } from "../game_state_manager";
import type { Level } from "../level";
import { discard } from "../level/baking";
import { Appearance } from "./appearance";
import type { GameObject } from "./game_object";

/** The appearances of the game objects. Each is made when its object is first in the light. */
export class ObjectViews {
  readonly root = new Object3D();
  private readonly views = new Map<GameObject, Appearance>();

  constructor(
    private readonly objects: GameStateManager,
    private readonly level: Level,
  ) {}

  get shown(): Appearance[] {
    return [...this.views.values()].filter(({ root }) => root.visible);
  }

  step(): void {
    for (const view of this.views.values()) view.step();
  }

  /** Before a frame. */
  arrange(): void {
    for (const [object, { root }] of this.views) {
      if (this.objects.get(object.name) === object) continue;
      discard(root);
      this.views.delete(object);
    }
    for (const object of this.objects.all) {
      const isLit = this.objects.isInLight(object);
      const view = isLit ? this.viewOf(object) : this.views.get(object);
      if (!view) continue;
      view.root.visible = isLit;
      // A character who is held walks beside their holder.
      const host = object.isCharacter ? undefined : object.host;
      if (isLit) view.arrange(this.root, host && this.viewOf(host));
    }
  }

  private viewOf(object: GameObject): Appearance {
    const known = this.views.get(object);
    if (known) return known;
    const view = new Appearance(object, this.level.world.models);
    view.art.loading?.catch(toastError);
    this.views.set(object, view);
    return view;
  }
}
