// Things look like what they are: a prefab if the library has it, or else the pipeline's model.

import type { Model } from "@proto/model";
import type { Size } from "@proto/space";
import type { StoryThing } from "@proto/world";
import { Color, Object3D } from "three";

import { loadModel } from "../../room/model_cache";
import { bake } from "../level/baking";
import { type Art, prefabOf } from "./prefabs";

export function artOf(thing: StoryThing, models: Model[]): Art {
  const prefab = prefabOf(thing);
  if (prefab) return prefab;
  const [root, tint, size] = [new Object3D(), new Color(1, 1, 1), thing.size as Size];
  const model = models.find(({ hash }) => hash === thing.model) as Model;
  const loading = loadModel(model).then((object) => {
    object.scale.setScalar(size.height / (model.size?.height || size.height));
    object.updateMatrixWorld(true);
    root.add(bake([object], tint, 0));
  });
  return { root, tint, size, loading };
}
