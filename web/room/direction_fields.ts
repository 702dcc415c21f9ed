// The fields of a form for what a designer sets. docs/direction.md says what each does.

import type { SceneRequest } from "@proto/scene";
import { CLIMATES, CONDITIONS, PALETTES, PERIODS, SEASONS, TIMES, WEALTHS } from "@space";

import type { Sparse } from "../shell/api";
import { field, iconButton } from "../shell/controls";
import { fill, h } from "../shell/dom";
import { capitalised } from "../shell/words";
import { type Settings, settingsOf } from "./direction";

/** The server's limit. */
const MOST_COLOURS = 8;
const FIRST_COLOURS = ["#d9cdb8", "#6f8568", "#b9714c"];
const MARKERS_EXAMPLE = "enemy far from door; key in container";
const OWN = "own";

export const CAMERAS: [string, string][] = [
  ["", "Overview"],
  ["eye", "Eye level"],
];

export interface DirectionForm {
  /** What is set. */
  given?: Partial<Settings>;
  /** What a scene got where nothing was set, by its prompt or its seed. */
  drawn?: Sparse<SceneRequest> & { colours?: string[] };
  /** Whether the scene is known to be no site in the open, so that it has no weather. */
  isIndoors?: boolean;
  /** The camera as it stands, if there is a view to take it from. */
  thisView?: () => string | undefined;
  onchange?: (change: Partial<Settings>) => void;
}

type Named = "period" | "wealth" | "palette" | "condition" | "time" | "season" | "climate";

export function directionFields({
  given = {},
  drawn = {},
  isIndoors,
  thisView,
  onchange,
}: DirectionForm) {
  const values = settingsOf(given);
  const set = (name: keyof Settings, value: string): void => {
    values[name] = value;
    onchange?.({ [name]: value });
  };
  const choice = (name: keyof Settings, options: [string, string][], chosen = values[name]) => {
    // One that was imported is in no list, and may come with an address.
    const all = options.some(([value]) => value === chosen)
      ? options
      : [...options, [chosen, chosen]];
    return h(
      "select",
      { id: `direction-${name}` },
      all.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
    );
  };
  const named = (name: Named, words: string[]) => {
    const own = values[name] ? undefined : drawn[name];
    const first: [string, string] = ["", own ? `Auto: ${own}` : "Auto"];
    return [first, ...words.map((word): [string, string] => [word, capitalised(word)])];
  };
  const plain = (name: keyof Settings, options: [string, string][]): HTMLElement => {
    const select = choice(name, options);
    select.addEventListener("change", () => set(name, select.value));
    return field(capitalised(name), select);
  };

  const swatches = h("div", { class: "row swatches" });
  const setColours = (colours: string[]): void => {
    set("palette", colours.join(","));
    showColours();
  };
  const showColours = (): void => {
    const colours = values.palette.startsWith("#") ? values.palette.split(",") : [];
    const well = (value: string, i: number): HTMLElement => {
      const input = h("input", {
        id: `colour-${i}`,
        type: "color",
        value,
        "aria-label": `Colour ${i + 1}`,
      });
      input.addEventListener("change", () => {
        colours[i] = input.value;
        set("palette", colours.join(","));
      });
      return input;
    };
    const more = () => setColours([...colours, ...colours.slice(-1)]);
    const fewer = () => setColours(colours.slice(0, -1));
    swatches.hidden = colours.length === 0;
    fill(
      swatches,
      colours.map(well),
      colours.length < MOST_COLOURS &&
        iconButton("add", "One more colour", { id: "more-colours", onclick: more }),
      colours.length > 1 &&
        iconButton("close", "One colour less", { id: "fewer-colours", onclick: fewer }),
    );
  };
  showColours();
  const palette = choice(
    "palette",
    [...named("palette", PALETTES), [OWN, "My own colours"]],
    values.palette.startsWith("#") ? OWN : values.palette,
  );
  palette.addEventListener("change", () => {
    const colours = drawn.colours?.length ? drawn.colours.slice(0, MOST_COLOURS) : FIRST_COLOURS;
    setColours(palette.value === OWN ? colours : [palette.value]);
  });

  const cameras = [...CAMERAS];
  if (values.camera.includes(":")) cameras.push([values.camera, "Saved view"]);
  if (thisView) cameras.push([OWN, "This view"]);
  const camera = choice("camera", cameras, values.camera === "overview" ? "" : values.camera);
  camera.addEventListener("change", () =>
    set("camera", camera.value === OWN ? (thisView?.() ?? "") : camera.value),
  );

  const typed = (name: "way_width" | "markers", attributes: object): HTMLInputElement => {
    const input = h("input", { id: `direction-${name}`, value: values[name], ...attributes });
    input.addEventListener("change", () => input.reportValidity() && set(name, input.value.trim()));
    return input;
  };
  const markers = field("Markers", typed("markers", { placeholder: MARKERS_EXAMPLE }));
  markers.classList.add("wide");

  const element = h(
    "fieldset",
    { class: "direction" },
    plain("period", named("period", PERIODS)),
    plain("wealth", named("wealth", WEALTHS)),
    plain("condition", named("condition", CONDITIONS)),
    plain("time", named("time", TIMES)),
    plain("extent", [
      ["", "Auto"],
      ["room", "One room"],
      ["building", "A building"],
      ["site", "In the open"],
    ]),
    !isIndoors && [
      plain("season", named("season", SEASONS)),
      plain("climate", named("climate", CLIMATES)),
      plain("interiors", [
        ["", "Auto"],
        ["true", "Furnished"],
        ["false", "Shut"],
      ]),
    ],
    field("Camera", camera),
    field("Palette", palette),
    plain("missing", [
      ["", "Any model"],
      ["omit", "Omit: my models alone"],
    ]),
    field(
      "Ways (m)",
      typed("way_width", { type: "number", min: 0.5, max: 3, step: "any", placeholder: "Auto" }),
    ),
    swatches,
    markers,
  );
  return { element, read: (): Settings => ({ ...values }) };
}
