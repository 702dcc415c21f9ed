import type { Placement } from "@proto/layout";
import type { Model } from "@proto/model";
import { MathUtils, type Object3D } from "three";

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

/** Each placement as an object in its place, named by its id. */
export function buildFurniture(placements: Placement[], models: Model[]): Promise<Piece[]> {
  const byHash = new Map(models.map((model) => [model.hash, model]));
  return Promise.all(
    placements.map(async (placement) => {
      const model = byHash.get(placement.model);
      if (!model) throw new Error(`the scene does not list the model of ${placement.id}`);
      const object = await loadModel(model);
      object.name = placement.id;
      object.scale.set(
        stretch(placement.size?.width, model.size?.width),
        stretch(placement.size?.height, model.size?.height),
        stretch(placement.size?.depth, model.size?.depth),
      );
      pose(object, placement);
      return { placement, model, object };
    }),
  );
}
