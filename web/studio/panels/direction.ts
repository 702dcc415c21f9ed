// What the designer sets, for a room or building that the server can make again.

import type { Scene } from "@proto/scene";

import { directionFields } from "../../room/direction_fields";
import { spacesOf } from "../../room/spaces";
import { REPEATS } from "../../shell/controls";
import { type Child, h } from "../../shell/dom";
import { isAskedFor, LAST_SEED } from "../address";
import { fileChooser } from "../files";
import type { Workbench } from "../workbench";
import { section } from "./parts";

const after = (seed: number): number => (seed + 1) % (LAST_SEED + 1);

export function direction(scene: Scene, bench: Workbench): Child {
  const { origin } = bench;
  if (!isAskedFor(origin)) return undefined;
  const fields = directionFields({
    given: origin,
    drawn: { ...scene.place?.direction, colours: spacesOf(scene)[0]?.place?.look?.colours },
    isIndoors: !scene.land,
    thisView: bench.thisView() === undefined ? undefined : () => bench.thisView(),
    onchange: (change) => bench.redirect(change),
  });
  const look = origin.look_seed ? Number(origin.look_seed) : origin.seed;
  const button = (id: string, name: string, title: string, onclick: () => void): HTMLElement =>
    h("button", { id, title, onclick, ...REPEATS }, name);
  const chooser = fileChooser((file) => bench.openFile(file));
  return section(
    "Direction",
    fields.element,
    h(
      "div",
      { class: "actions" },
      button("new-look", "New look", "Other colours and finishes, with the same layout", () =>
        bench.redirect({ look_seed: String(after(look)) }),
      ),
      button("new-layout", "New layout", "Other things and places, with the same look", () =>
        bench.redirect({ seed: after(origin.seed), look_seed: String(look) }),
      ),
      origin.plan && origin.prompt
        ? button("drop-plan", "Drop plan", "Let the prompt decide the rooms", () =>
            bench.redirect({ plan: "" }),
          )
        : button("load-plan", "Load plan", "Furnish your own rooms, from JSON or a Tiled map", () =>
            chooser.click(),
          ),
      chooser,
    ),
  );
}
