import type { Staging } from "@proto/staging";

import { ANIMATIONS } from "./art/animations";
import { LOOKS } from "./art/looks";
import { PREFABS } from "./art/prefabs";
import { BEHAVIOURS } from "./characters/behaviours";
import { CONTROLS } from "./interface/keys";
import { CAMERA_NAMES, PANELS } from "./interface_generator";
import { ACTION_CONTROLS } from "./player/offers";

/** What a staging asks for that this game's libraries lack. Each has a default, so none is an error. */
export function unknownNames(staging: Staging): string[] {
  const check = <Field extends string>(
    list: string,
    rules: Record<NoInfer<Field>, string>[],
    field: Field,
    library: Iterable<string>,
  ): string[] => {
    const known = [...library];
    return rules.flatMap(({ [field]: name }, i) =>
      !name || known.includes(name)
        ? []
        : `staging: ${list}[${i}].${field} "${name}" is unknown; use one of ${known.join(", ")}`,
    );
  };
  return [
    check("props", staging.props, "prefab", PREFABS),
    check("characters", staging.characters, "prefab", PREFABS),
    check("characters", staging.characters, "behaviour", BEHAVIOURS.keys()),
    check("looks", staging.looks, "look", LOOKS.keys()),
    check("actions", staging.actions, "animation", ANIMATIONS.keys()),
    check("actions", staging.actions, "control", ACTION_CONTROLS),
    check("interface", staging.interface, "panel", PANELS),
    check("interface", staging.interface, "camera", CAMERA_NAMES),
    check("keys", staging.keys, "control", Object.keys(CONTROLS)),
  ].flat();
}
