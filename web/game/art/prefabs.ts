// The prefab library.

import type { Size } from "@proto/space";
import type { StoryThing } from "@proto/world";
import { Box3, type Color, Vector3 } from "three";

import type { Actor } from "./actor";
import { Figure, FIGURE_HEIGHT } from "./figure";
import { type Fixture, FIXTURES } from "./fixtures";
import { PEOPLE } from "./people";
import { PROPS } from "./props";

const CUBE: Size = { width: 0.8, height: 0.8, depth: 0.6 };

export interface Art extends Fixture {
  size: Size;
  figure?: Figure;
  /** A pack's figure, once it has come. */
  actor?: Actor;
  /** Multiplies the colours of a figure or a model. */
  tint?: Color;
  /** Until a model has come. */
  loading?: Promise<void>;
}

export const PREFABS = [PEOPLE, PROPS, FIXTURES].flatMap((library) => [...library.keys()]);

export function prefabOf({
  prefab,
  name = "",
  colour,
  size = CUBE,
}: Partial<StoryThing>): Art | undefined {
  const paint = colour || undefined;
  const outfit = PEOPLE.get(prefab ?? "")?.(paint, name);
  if (outfit) {
    const figure = new Figure(outfit);
    return {
      root: figure.root,
      figure,
      tint: figure.skin.color,
      size: { width: 0.6, height: FIGURE_HEIGHT, depth: 0.4 },
    };
  }
  const root = PROPS.get(prefab ?? "")?.(paint);
  if (root) {
    const { x, y, z } = new Box3().setFromObject(root).getSize(new Vector3());
    return { root, size: { width: x, height: y, depth: z } };
  }
  const fixture = FIXTURES.get(prefab ?? "")?.(size, paint);
  return fixture && { ...fixture, size };
}
