// Things look like what they are: a prefab if the library has it, or else the pipeline's model.
// A user's own model comes before either.

import type { Model } from "@proto/model";
import type { Size } from "@proto/space";
import type { StoryThing } from "@proto/world";
import { Color, Object3D } from "three";

import { loadModel } from "../../room/model_cache";
import { bake } from "../level/baking";
import { Actor } from "./actor";
import { type Art, prefabOf } from "./prefabs";

export function artOf(thing: StoryThing, models: Model[]): Art {
  const found = models.find(({ hash }) => hash === thing.model);
  const prefab = found?.full ? undefined : prefabOf(thing);
  if (prefab) return prefab;
  const model = found as Model;
  const [root, tint, size] = [new Object3D(), new Color(1, 1, 1), thing.size as Size];
  if (model.full?.size && model.full.animations.length > 0) {
    // Its arms may be spread as it was modelled.
    const art: Art = { root, size: { ...size, width: Math.min(size.width, size.height / 2) } };
    const scale = size.height / model.full.size.height;
    art.loading = Actor.load(model.full).then((actor) => {
      actor.root.scale.setScalar(scale);
      root.add((art.actor = actor).root);
    });
    return art;
  }
  const loading = loadModel(model).then((object) => {
    object.scale.setScalar(size.height / (model.size?.height || size.height));
    object.updateMatrixWorld(true);
    root.add(bake([object], tint, 0));
  });
  return { root, tint, size, loading };
}
