import type { Model } from "@proto/model";
import type { Scene } from "@proto/scene";
import type { MeshStandardMaterial, Object3D, Texture } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { Code, download, isRefusal } from "../shell/api";
import { toast } from "../shell/states";
import { partsOf } from "./parts";

/** A large building's storey. Beyond it, the least recently used give up their graphics memory. */
const MOST_MODELS = 1200;
/** As in the ray-traced pictures: glTF's emission ends at 1, and a flame is brighter. */
const GLOW = 1.7;
/** A true metal is all reflection, and looks black or flat under a plain sky. */
const MOST_METALNESS = 0.6;
const CHANGED = "A model has changed since this scene was made, and is shown as it is now.";

function texturesOf({ map, normalMap, roughnessMap, aoMap }: MeshStandardMaterial): Texture[] {
  return [map, normalMap, roughnessMap, aoMap].flatMap((texture) => texture ?? []);
}

/** Frees graphics memory. Whatever is drawn again is uploaded again. */
export function release(root: Object3D): void {
  for (const { geometry, material } of partsOf(root)) {
    geometry.dispose();
    for (const texture of texturesOf(material)) texture.dispose();
  }
}

/** One of Diorama's GLBs, with its materials set up for this folder's lighting. */
export async function readGlb(file: Blob): Promise<Object3D> {
  const { scene, animations } = await new GLTFLoader().parseAsync(await file.arrayBuffer(), "");
  scene.animations = animations;
  for (const part of partsOf(scene)) {
    const { material } = part;
    part.castShadow = !material.transparent;
    part.receiveShadow = true;
    material.emissiveIntensity = GLOW;
    material.metalness = Math.min(material.metalness, MOST_METALNESS);
    if (material.map) material.map.anisotropy = 4;
  }
  return scene;
}

/** Things that are loaded once, by key. A failure is not kept. */
export class GlbCache {
  private readonly loaded = new Map<string, Promise<Object3D>>();

  constructor(private readonly capacity: number) {}

  /** A copy that shares its geometry and materials with every other. */
  async copy(key: string, fetch: () => Promise<Blob>): Promise<Object3D> {
    const original = this.loaded.get(key) ?? fetch().then(readGlb);
    this.loaded.delete(key);
    this.loaded.set(key, original);
    for (const [oldKey, old] of this.loaded) {
      if (this.loaded.size <= this.capacity) break;
      this.loaded.delete(oldKey);
      old.then(release, () => undefined);
    }
    try {
      return (await original).clone();
    } catch (error) {
      this.loaded.delete(key);
      throw error;
    }
  }
}

const models = new GlbCache(MOST_MODELS);

/** Each with the version that holds it, so that one that was replaced since is rebuilt as it was. */
export function modelsOf({ models, versions }: Scene): Model[] {
  return models.map((model) => ({
    ...model,
    library_version: model.library_version || (versions?.library ?? ""),
  }));
}

/** The model at its real size. The browser keeps its file for good, and an expired one is rebuilt. */
export function loadModel(model: Model): Promise<Object3D> {
  const path = `/v1/blobs/${encodeURIComponent(model.hash)}`;
  return models.copy(model.hash, () =>
    download(path).catch(async (error: unknown) => {
      if (!isRefusal(error, Code.notFound)) throw error;
      const rebuilt = await download("/v1/models", model);
      // If it was rebuilt as it was, its hash names a blob again.
      download(path).catch((again: unknown) => {
        if (isRefusal(again, Code.notFound)) toast(CHANGED);
      });
      return rebuilt;
    }),
  );
}
