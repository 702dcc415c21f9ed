import type { Placement } from "@proto/layout";
import type { Model } from "@proto/model";
import { Group, MathUtils, type Object3D } from "three";

import { sizeAsItLies } from "./floor_plan";
import { loadModel } from "./model_cache";

export interface Piece {
  placement: Placement;
  model: Model;
  object: Object3D;
}

export function pose(object: Object3D, { position, yaw }: Placement): void {
  object.position.set(position?.x ?? 0, position?.y ?? 0, position?.z ?? 0);
  object.rotation.y = MathUtils.degToRad(yaw);
}

const stretch = (wanted = 0, own = 0): number => (wanted > 0 && own > 0 ? wanted / own : 1);

/** The model as it lies, in a group whose origin is the centre of the base of the box around it. */
function topple(model: Object3D, placement: Placement): Object3D {
  const { pitch = 0, roll = 0, size } = placement;
  if (pitch === 0 && roll === 0) return model;
  model.rotation.set(MathUtils.degToRad(pitch), 0, MathUtils.degToRad(roll), "YZX");
  model.position.set(0, -(size?.height ?? 0) / 2, 0).applyEuler(model.rotation);
  model.position.y += sizeAsItLies(placement).height / 2;
  return new Group().add(model);
}

/** Each placement as an object in its place, named by its id. */
export function buildFurniture(placements: Placement[], models: Model[]): Promise<Piece[]> {
  const byHash = new Map(models.map((model) => [model.hash, model]));
  return Promise.all(
    placements.map(async (placement) => {
      const model = byHash.get(placement.model);
      if (!model) throw new Error(`the scene does not list the model of ${placement.id}`);
      const upright = await loadModel(model);
      upright.scale.set(
        stretch(placement.size?.width, model.size?.width),
        stretch(placement.size?.height, model.size?.height),
        stretch(placement.size?.depth, model.size?.depth),
      );
      const object = topple(upright, placement);
      object.name = placement.id;
      pose(object, placement);
      return { placement, model, object };
    }),
  );
}
