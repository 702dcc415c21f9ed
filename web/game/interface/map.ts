import { fill, svg } from "../../shell/dom";
import type { Level } from "../level";
import type { Point } from "../level/ground";

/** Metres from the middle of the map to its edge. */
const REACH = 15;

/** The places on the player's storey that they have been in, and those next door. */
export class LevelMap {
  private readonly floors = svg("g");
  private here = "";
  private storey = 0;
  readonly element = svg(
    "svg",
    {
      class: "map",
      viewBox: `${-REACH} ${-0.75 * REACH} ${2 * REACH} ${1.5 * REACH}`,
      "aria-label": "Map",
      role: "img",
    },
    this.floors,
    svg("circle", { r: 0.8 }),
  );

  constructor(private readonly level: Level) {}

  refresh(here: string): void {
    this.here = here;
    const { visited, world } = this.level;
    const doors = [...new Set([...visited].flatMap((name) => this.level.doorsOf(name)))];
    const known = new Set([here, ...doors.flatMap(({ areas }) => areas)]);
    const floors = world.areas
      .filter(({ name, storey }) => known.has(name) && storey === this.storey)
      .flatMap(({ name, floor, corridor }) => {
        const style = name === here ? "here" : corridor || visited.has(name) ? "visited" : "unseen";
        return floor.map(({ x, z, width, depth }) =>
          svg("rect", { x, y: z, width, height: depth, class: style }),
        );
      });
    const marks = doors.flatMap(({ gates, isShut }) =>
      gates
        .filter(({ point }) => point.storey === this.storey)
        .map(({ point }) =>
          svg("rect", {
            x: point.x - 0.6,
            y: point.z - 0.6,
            width: 1.2,
            height: 1.2,
            class: isShut ? "shut" : "way",
          }),
        ),
    );
    fill(this.floors, floors, marks);
  }

  centreOn({ x, z, storey = 0 }: Point): void {
    if (storey !== this.storey) {
      this.storey = storey;
      this.refresh(this.here);
    }
    this.floors.setAttribute("transform", `translate(${(-x).toFixed(1)} ${(-z).toFixed(1)})`);
  }
}
