// The prefabs of characters.

import { chanceOf, pick } from "../chance";
import type { BoneName, Outfit } from "./figure";
import { ball, box, type Colour, dome, hoop, pair, pill, rod, shade, type Shape } from "./shapes";

const SKINS = ["#f2c9a4", "#e0a878", "#b97a50", "#8a5636"];
const HAIRS = ["#2a211e", "#5a3620", "#a8642c", "#d9b05c", "#b9bcc4"];
const TOPS = ["#c9524a", "#d9a23c", "#5aa06a", "#8f62b8", "#3fa3a8", "#c96a98"];
const [DARK, LEATHER, BRASS] = ["#1d2029", "#4a3222", "#e3b84f"];

interface Build {
  skin: Colour;
  top: Colour;
  trousers: Colour;
  boots?: Colour;
  forearms?: Colour;
}

function body({ skin, top, trousers, boots = LEATHER, forearms = top }: Build): Outfit {
  const arm = [pill(top, [0.072, 0.17], [0, -0.09, 0])];
  const forearm = [pill(forearms, [0.06, 0.13], [0, -0.08, 0]), ball(skin, 0.068, [0, -0.21, 0])];
  const thigh = [pill(trousers, [0.088, 0.22], [0, -0.15, 0])];
  const shin = [
    pill(trousers, [0.076, 0.14], [0, -0.08, 0]),
    rod(boots, [0.082, 0.074, 0.15], [0, -0.22, 0]),
    ball(boots, [0.082, 0.06, 0.135], [0, -0.29, 0.04]),
  ];
  return {
    hips: [ball(trousers, [0.185, 0.12, 0.14], [0, 0, 0])],
    chest: [
      rod(top, [0.2, 0.17, 0.34], [0, 0.17, 0]).scale(1, 1, 0.76),
      dome(top, [0.2, 0.11, 0.152], [0, 0.34, 0]),
      rod(LEATHER, [0.182, 0.182, 0.055], [0, 0.015, 0]).scale(1, 1, 0.79),
      box(BRASS, [0.06, 0.05, 0.02], [0, 0.015, 0.145]),
    ],
    head: [ball(skin, [0.225, 0.215, 0.21], [0, 0.2, 0])],
    leftArm: arm,
    rightArm: arm,
    leftForearm: forearm,
    rightForearm: forearm,
    leftThigh: thigh,
    rightThigh: thigh,
    leftShin: shin,
    rightShin: shin,
  };
}

function dressed(base: Outfit, more: Outfit): Outfit {
  const bones = Object.keys(base) as BoneName[];
  return Object.fromEntries(
    bones.map((bone) => [bone, [base[bone] ?? [], more[bone] ?? []].flat()]),
  );
}

const face = (skin: Colour, brows: Colour, frown = -0.12): Shape[] => [
  ...pair((side) => [
    ball(DARK, [0.026, 0.038, 0.014], [side * 0.082, 0.2, 0.192], [0, side * 0.4, 0]),
    ball("#ffffff", 0.008, [side * 0.082 - 0.008, 0.215, 0.205]),
    box(brows, [0.06, 0.013, 0.014], [side * 0.085, 0.268, 0.183], [0, side * 0.4, side * frown]),
    box(
      "#8c4638",
      [0.03, 0.01, 0.012],
      [side * 0.014, 0.105, 0.186],
      [0, 0, side * (frown > 0 ? -0.2 : 0.3)],
    ),
    ball(skin, [0.025, 0.045, 0.035], [side * 0.222, 0.18, 0]),
  ]),
  ball(shade(skin, 0.85), 0.019, [0, 0.155, 0.204]),
];

const hair = (colour: Colour): Shape[] => [
  dome(colour, [0.243, 0.22, 0.24], [0, 0.225, -0.005], [-0.5, 0, 0]),
  ball(colour, [0.215, 0.17, 0.15], [0, 0.17, -0.085]),
  ball(colour, [0.13, 0.055, 0.07], [0.05, 0.345, 0.14], [0.5, 0, -0.3]),
];

const backpack = [
  box("#7a5a36", [0.26, 0.27, 0.13], [0, 0.24, -0.19]),
  box(LEATHER, [0.27, 0.09, 0.15], [0, 0.34, -0.19]),
];

function hero(top: Colour, locks: Colour, more: Shape[]): Outfit {
  const skin = "#f2c9a4";
  return dressed(body({ skin, top, trousers: "#2f3a55", forearms: skin }), {
    head: [...face(skin, locks), ...hair(locks), ...more],
    chest: [...backpack, hoop("#f4ead2", [0.1, 0.04], [0, 0.44, 0.01])],
  });
}

/** `colour` is a rule's, if it has one. Someone with none gets colours of their own from `name`. */
type Tailor = (colour: Colour | undefined, name: string) => Outfit;

const person: Tailor = (colour, name) => {
  const chance = chanceOf(name);
  const [skin, locks, top] = [pick(SKINS, chance), pick(HAIRS, chance), pick(TOPS, chance)];
  const trousers = pick(["#39405a", "#54463a", "#2c3038"], chance);
  const bun = chance() < 0.4 ? [ball(locks, 0.1, [0, 0.38, -0.2])] : [];
  return dressed(body({ skin, top: colour ?? top, trousers }), {
    head: [...face(skin, locks), ...hair(locks), ...bun],
    chest: [
      rod("#f4f0e6", [0.06, 0.005, 0.2], [0, 0.29, 0]).scale(1, 1, 0.4).translate(0, 0, 0.142),
    ],
  });
};

const guard: Tailor = (colour = "#5d7040", name) => {
  const skin = pick(SKINS, chanceOf(name));
  const armour = shade(colour, 0.45);
  const band = [rod("#d9382e", [0.078, 0.078, 0.06], [0, -0.09, 0])];
  return dressed(body({ skin, top: colour, trousers: shade(colour, 0.7), boots: DARK }), {
    head: [
      ...face(skin, DARK, 0.4),
      dome(shade(colour, 0.8), [0.262, 0.22, 0.26], [0, 0.26, -0.01], [-0.25, 0, 0]),
      hoop(armour, [0.258, 0.022], [0, 0.26, -0.01], [-0.25, 0, 0]),
      ball("#fff2b8", 0.042, [0, 0.39, 0.2]),
    ],
    chest: [
      box(armour, [0.31, 0.26, 0.32], [0, 0.22, 0]),
      ...pair((side) => box(shade(colour, 0.7), [0.1, 0.09, 0.04], [side * 0.075, 0.16, 0.17])),
      box(DARK, [0.06, 0.75, 0.06], [0, 0.27, -0.2], [0, 0, 0.55]),
    ],
    leftArm: band,
    rightArm: band,
  });
};

const prisoner: Tailor = (colour = "#f07f24") => {
  const [skin, locks] = ["#e0a878", "#3a2a22"];
  return dressed(body({ skin, top: colour, trousers: colour, boots: "#d8d4c8", forearms: skin }), {
    head: [
      ...face(skin, locks, -0.2),
      ...hair(locks),
      hoop("#d8dce6", [0.226, 0.022], [0, 0.3, 0], [-0.25, 0, 0]),
    ],
    chest: [box("#f4f0e6", [0.1, 0.06, 0.02], [0.07, 0.28, 0.138])],
  });
};

const wizard: Tailor = (colour = "#4a48b0") => {
  const [skin, white] = ["#f2c9a4", "#eceef4"];
  return dressed(body({ skin, top: colour, trousers: colour }), {
    head: [
      ...face(skin, white),
      ball(white, [0.215, 0.17, 0.15], [0, 0.17, -0.085]),
      rod(white, [0.13, 0.01, 0.32], [0, -0.04, 0.16], [-0.2, 0, 0]),
      rod(colour, [0.32, 0.32, 0.025], [0, 0.34, -0.03], [-0.3, 0, 0]),
      rod(colour, [0.01, 0.2, 0.44], [0, 0.55, -0.095], [-0.3, 0, 0]),
      hoop(BRASS, [0.19, 0.02], [0, 0.37, -0.04], [-0.3, 0, 0]),
    ],
    hips: [rod(colour, [0.18, 0.3, 0.55], [0, -0.25, 0])],
  });
};

const robot: Tailor = (colour = "#9fb0c2") => ({
  ...body({ skin: DARK, top: colour, trousers: shade(colour, 0.5), boots: colour }),
  head: [
    box(colour, [0.4, 0.32, 0.34], [0, 0.19, 0]),
    box(DARK, [0.32, 0.13, 0.02], [0, 0.21, 0.17]),
    ...pair((side) => box("#6ff5ff", [0.07, 0.06, 0.02], [side * 0.08, 0.21, 0.18])),
    rod(DARK, [0.012, 0.012, 0.14], [0, 0.42, 0]),
    ball("#ff5a48", 0.035, [0, 0.5, 0]),
  ],
});

const monster: Tailor = (colour = "#3f6058") => {
  const [hide, bone] = [shade(colour, 0.6), "#e8e4cc"];
  const claws = [-1, 0, 1].map((i) => rod(bone, [0.018, 0, 0.12], [i * 0.035, -0.31, 0]));
  return dressed(body({ skin: colour, top: hide, trousers: hide, boots: colour }), {
    head: [
      ball(hide, [0.2, 0.17, 0.33], [0, 0.3, -0.14], [0.3, 0, 0]),
      ...pair((side) =>
        ball("#e8ff5a", [0.05, 0.025, 0.02], [side * 0.09, 0.21, 0.19], [0, 0, side * 0.5]),
      ),
      ...[-3, -1, 1, 3].map((i) => rod(bone, [0.018, 0, 0.08], [i * 0.022, 0.07, 0.19])),
    ],
    chest: [0.1, 0.24, 0.38].map((y) => rod(bone, [0, 0.045, 0.2], [0, y, -0.21], [-1.2, 0, 0])),
    hips: [rod(hide, [0.08, 0.01, 0.75], [0, -0.17, -0.42], [1.15, 0, 0])],
    leftForearm: claws,
    rightForearm: claws,
  });
};

const ghost: Tailor = (colour = "#dfe9f5") => {
  const sleeve = [pill(colour, [0.07, 0.2], [0, -0.12, 0])];
  return {
    head: [
      ball(colour, 0.25, [0, 0.18, 0]),
      ...pair((side) => ball(DARK, [0.045, 0.065, 0.02], [side * 0.09, 0.2, 0.228])),
      ball(DARK, [0.035, 0.045, 0.02], [0, 0.08, 0.225]),
    ],
    chest: [rod(colour, [0.21, 0.33, 0.95], [0, 0.08, 0])],
    leftArm: sleeve,
    rightArm: sleeve,
  };
};

export const PEOPLE = new Map<string, Tailor>(
  Object.entries({
    hero: (colour = "#2f86d8") => hero(colour, "#4a2e1c", []),
    heroine: (colour = "#19a8b8") =>
      hero(colour, "#b8481f", [
        ball("#b8481f", [0.085, 0.2, 0.09], [0, 0.2, -0.3], [0.45, 0, 0]),
        ball(BRASS, 0.05, [0, 0.35, -0.22]),
        ...pair((side) =>
          ball("#b8481f", [0.055, 0.18, 0.11], [side * 0.205, 0.15, 0.02], [0, 0, side * 0.1]),
        ),
      ]),
    person,
    guard,
    prisoner,
    wizard,
    robot,
    monster,
    ghost,
  } satisfies Record<string, Tailor>),
);
