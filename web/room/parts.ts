import { Mesh, MeshStandardMaterial, type Object3D } from "three";

export type Part = Mesh<Mesh["geometry"], MeshStandardMaterial>;

export function partsOf(root: Object3D): Part[] {
  const parts: Part[] = [];
  root.traverse((node) => {
    if (node instanceof Mesh && node.material instanceof MeshStandardMaterial) {
      parts.push(node as Part);
    }
  });
  return parts;
}
