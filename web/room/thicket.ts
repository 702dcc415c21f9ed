import { Group, InstancedMesh, type Object3D } from "three";

import { type Part, partsOf } from "./parts";

/** Copies of a few models, drawn with one call for each part of each: a forest has thousands. */
export function thicketOf(plants: Object3D[]): Object3D {
  const alike = new Map<Part["geometry"], Part[]>();
  for (const plant of plants) {
    plant.updateMatrixWorld();
    for (const part of partsOf(plant)) {
      const parts = alike.get(part.geometry) ?? [];
      alike.set(part.geometry, parts);
      parts.push(part);
    }
  }
  const thicket = new Group();
  for (const [geometry, parts] of alike) {
    const all = new InstancedMesh(geometry, parts[0]?.material, parts.length);
    parts.forEach(({ matrixWorld }, i) => all.setMatrixAt(i, matrixWorld));
    all.castShadow = all.receiveShadow = true;
    thicket.add(all);
  }
  return thicket;
}
