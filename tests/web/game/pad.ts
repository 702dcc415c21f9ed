// Plays the game by keyboard. The page's time passes only when the test says so, and never while the
// mediator is being asked, so a run is the same on any machine.

import assert from "node:assert/strict";
import { join } from "node:path";
import type { Session } from "@proto/mediator";
import type { World } from "@proto/world";
import type { Page } from "playwright-core";

import type { Inspection } from "../../../web/game/inspection";
import { distance, isLevel, type Point, pointOf } from "../../../web/game/level/ground";
import { shoot } from "../browser";
import { BUILD, Server } from "../server";
import { assertScreenMatches } from "./matching";
import { dangerAt, navigationOf, Route } from "./route";

const HELD_TIME = `{
  let [now, frame, waiting] = [0, 0, []];
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.drawFrame = (ms) => {
    frame += ms;
    for (const callback of waiting.splice(0)) callback(frame);
  };
  window.passTime = async (ms) => {
    let seen;
    for (; ; ms -= 40) {
      while ((seen = inspectGame())?.isAsking) await new Promise((done) => setTimeout(done, 2));
      if (ms <= 0) break;
      now += Math.min(ms, 40);
    }
    const sheet = document.querySelector(".sheet h2")?.textContent ?? "";
    return { ...seen, world: undefined, sheet };
  };
}`;
const CHOICE = "What do you do?";
const MOST_STRIDES = 600;

/** Few pixels are quick to draw in software. */
export const SCREEN = process.env["DIORAMA_SCREENSHOTS"]
  ? {}
  : { viewport: { width: 640, height: 420 } };

/** It has the home of the end-to-end tests, so that a model or a world is made once for all. */
export const gameServer = (): Server =>
  new Server({ env: { DIORAMA_HOME: join(BUILD, "tests/end_to_end/shared/home") } });

export type View = Omit<Inspection, "world"> & { sheet: string };

export class Caught extends Error {}

export class Pad {
  view!: View;
  world!: World;
  /** Milliseconds that a walk may wait for guards to look away. */
  private wariness = 0;
  private readonly shots = new Set<string>();
  private held: string[] = [];

  constructor(readonly page: Page) {}

  /** For the pages that are opened from now on. */
  async holdTime(): Promise<void> {
    await this.page.addInitScript(HELD_TIME);
  }

  /** Starts a new game of the story at `url`. */
  async open(url: string): Promise<void> {
    await this.holdTime();
    await this.page.goto(url);
    await this.pick("New game");
    await this.begin();
  }

  async pass(ms: number): Promise<View> {
    this.view = await this.page.evaluate<View>(`passTime(${ms})`);
    if (this.view.sheet === "Caught") throw new Caught();
    return this.view;
  }

  async passUntil(what: string, isDone: (view: View) => boolean): Promise<void> {
    for (let turns = 0; !isDone(await this.pass(turns === 0 ? 8 : 0)); turns++) {
      assert(turns < 500, `never: ${what}`);
      await this.lieLow();
    }
    await this.hold([]);
  }

  async draw(): Promise<void> {
    await this.page.evaluate("drawFrame(1000)");
  }

  async shoot(name: string): Promise<void> {
    if (!process.env["DIORAMA_SCREENSHOTS"] || this.shots.has(name)) return;
    this.shots.add(name);
    await this.page.waitForLoadState("networkidle");
    await this.page.waitForTimeout(500);
    await this.page.evaluate("window.drawFrame?.(1000), window.drawFrame?.(1)");
    await shoot(this.page, name);
  }

  async hold(keys: string[]): Promise<void> {
    const { keyboard } = this.page;
    await Promise.all([
      ...this.held.filter((key) => !keys.includes(key)).map((key) => keyboard.up(key)),
      ...keys.filter((key) => !this.held.includes(key)).map((key) => keyboard.down(key)),
    ]);
    this.held = keys;
  }

  /** The entry of the open sheet that has this text or title. */
  async pick(entry: string): Promise<void> {
    const { page } = this;
    await this.hold([]);
    const wanted = page
      .locator(".entries button")
      .and(page.getByTitle(entry).or(page.getByRole("button", { name: entry })));
    const steps = await wanted.evaluate((button) => {
      const all = [...(button.parentElement?.children ?? [])];
      return all.indexOf(button) - all.findIndex((other) => other.matches(".picked"));
    });
    for (let i = 0; i < Math.abs(steps); i++)
      await page.keyboard.press(steps > 0 ? "ArrowDown" : "ArrowUp");
    await page.keyboard.press("Enter");
  }

  /** Waits for the level that is being built, and for play to start. */
  async begin(): Promise<void> {
    const { page } = this;
    await page
      .locator(".game:not(:has(.spinner, .sheet.title)) .hud")
      .waitFor({ state: "attached" });
    if (await page.locator(".sheet").count()) await this.pick("Begin");
    this.world = await page.evaluate<World>("inspectGame().world");
    await this.pass(0);
  }

  async session(): Promise<Session> {
    const reply = await fetch(new URL(`/v1/sessions/${this.view.session}`, this.page.url()));
    return (await reply.json()) as Session;
  }

  /** Lets the characters finish, and then holds the screen to the mediator's state. */
  async settle(): Promise<Session> {
    await this.hold([]);
    await this.passUntil("the characters finish", ({ isBusy, commands, doors, sheet }) => {
      const isSwinging = doors.some(
        ({ openness, blocks }) => openness >= 0 && Math.abs(openness - Number(!blocks)) > 0.14,
      );
      return (
        (sheet !== "" && !this.view.isRevealed) || (!isBusy && commands.length === 0 && !isSwinging)
      );
    });
    const session = await this.session();
    assertScreenMatches(this.view, session, this.world);
    return session;
  }

  /** Toward a point, through these areas, until `isThere` or a sheet opens. */
  async walk(
    goal: (view: View) => Point,
    areas: string[],
    isThere: (view: View) => boolean,
  ): Promise<void> {
    let route: Route | undefined;
    let patience = this.wariness;
    for (let strides = 0; !isThere(this.view) && !this.view.sheet; strides++) {
      assert(
        strides < MOST_STRIDES,
        `stuck at ${JSON.stringify(this.view.player)} on the way to ${JSON.stringify(goal(this.view))}`,
      );
      if (!route?.leadsTo(goal(this.view))) route = new Route(this.world, goal(this.view), areas);
      if (patience > 0 && route.isWatched(this.view)) {
        patience -= 200;
        await this.lieLow();
      } else await this.stride(route);
    }
    await this.hold([]);
  }

  private async stride(route: Route): Promise<void> {
    const { keys, ms } = route.stride(this.view);
    await this.hold(keys);
    await this.pass(ms);
  }

  /** Lets a moment pass, or if a cone is near, runs to where the guards are far. */
  private async lieLow(): Promise<void> {
    const { player, cones, location, isRevealed } = this.view;
    if (this.wariness === 0 || isRevealed || dangerAt(player, cones) === 0) {
      await this.hold([]);
      await this.pass(200);
      return;
    }
    const merit = (point: Point): number =>
      Math.min(...cones.map((cone) => distance(cone, point))) -
      distance(player, point) / 2 -
      5 * dangerAt(point, cones);
    const spawns = this.world.areas.find(({ name }) => name === location)?.spawns ?? [];
    const [hideout = player] = spawns
      .map(({ position }) => pointOf(position, player.storey))
      .sort((a, b) => merit(b) - merit(a));
    const route = new Route(this.world, hideout, [location]);
    do await this.stride(route);
    while (
      route.left(this.view.player) > 2 &&
      dangerAt(this.view.player, this.view.cones) > 0 &&
      !this.view.sheet
    );
  }

  /** The player's location and its corridors. */
  get around(): string[] {
    const { location } = this.view;
    const ways = this.world.connections.filter(
      ({ from, to }) => from?.location === location || to?.location === location,
    );
    const corridors = this.world.areas.filter(({ name }) =>
      ways.some((way) => way.corridor === name),
    );
    return [location, ...corridors.flatMap((area) => navigationOf(this.world).corridorsFrom(area))];
  }

  /** Onto each of the stairs on the way to `goal`, until a turn is taken or none is left. */
  async climbToward(goal: Point, areas: string[]): Promise<void> {
    const navigation = navigationOf(this.world);
    const here = this.view.location;
    while (this.view.location === here && !this.view.sheet && !isLevel(this.view.player, goal)) {
      const edge = navigation
        .path(this.view.player, goal, areas)
        ?.find(({ tread }) => tread !== undefined);
      assert(edge, `no stairs lead to ${JSON.stringify(goal)}`);
      await this.walk(
        () => edge,
        areas,
        ({ location, isBusy }) => location !== here || isBusy,
      );
      await this.pass(800);
      await this.shoot(`stairs-${here}`);
      if (this.view.location === here)
        await this.passUntil("the climb ends", ({ isBusy }) => !isBusy);
    }
  }

  /** Walks up to what the action key does this by. */
  async approach(action: string): Promise<void> {
    const target = ({ targets }: View): Point => {
      const found = targets.find(({ actions }) => actions.includes(action));
      assert(found, `nothing here offers ${action}`);
      return found;
    };
    await this.walk(target, this.around, ({ focus }) => focus.includes(action));
  }

  /** Does one of the player's ground actions with whichever control the game has for it. */
  async act(action: string): Promise<Session> {
    const before = await this.session();
    const step = before.actions.find(({ text }) => text === action);
    assert(step, `the player cannot ${action}`);
    const here = this.view.location;
    const way = this.world.connections.find(({ from, to }) =>
      [from, to].every((end) => [here, step.destination].includes(end?.location ?? "")),
    );
    if (way) {
      const [near, far] = way.from?.location === here ? [way.from, way.to] : [way.to, way.from];
      const end = way.kind === "PASSAGE" ? near : far;
      const storey = this.world.areas.find(({ name }) => name === end?.location)?.storey;
      const goal = pointOf(end === near ? near?.pose?.position : far?.inside, storey);
      await this.climbToward(goal, [...this.around, step.destination]);
      await this.walk(
        () => goal,
        [...this.around, step.destination],
        ({ location, isBusy }) => location !== here || isBusy,
      );
    } else if (this.view.targets.some(({ actions }) => actions.includes(action))) {
      await this.approach(action);
      await this.page.keyboard.press("KeyE");
    } else {
      await this.page.keyboard.press("KeyQ");
    }
    if ((await this.pass(0)).sheet === CHOICE) await this.pick(action);
    const after = await this.settle();
    assert.equal(after.version, before.version + 1, `${action} takes one turn`);
    return after;
  }

  async goTo(...locations: string[]): Promise<void> {
    for (const location of locations) {
      const step = (await this.session()).actions.find(
        ({ destination }) => destination === location,
      );
      assert(step, `no action leads to ${location}`);
      await this.act(step.text);
    }
  }

  /** Takes the plan's steps, or waits for others to, for up to so many turns. */
  async followPlan(turns = 60): Promise<Session> {
    let session = await this.settle();
    for (; turns > 0 && session.status === "PLAYING"; turns--) {
      const next = session.plan.find(({ actor }) => actor === session.player)?.text;
      if (session.actions.some(({ text }) => text === next))
        session = await this.act(next as string);
      else {
        await this.page.keyboard.press("KeyZ");
        session = await this.settle();
      }
    }
    return session;
  }

  /** Plays from the level's start, and if caught starts again a little later. It answers how often. */
  async sneak(play: () => Promise<unknown>): Promise<number> {
    for (let tries = 0; tries < 10; tries++) {
      this.wariness = 20_000 - 2000 * tries;
      try {
        await this.pass(700 * tries);
        await play();
        return tries;
      } catch (error) {
        if (!(error instanceof Caught)) throw error;
        await this.tryAgain();
      }
    }
    assert.fail("caught every time");
  }

  async tryAgain(): Promise<void> {
    await this.pick("Try again");
    await this.page.locator(".sheet").waitFor({ state: "detached" });
    await this.pass(0);
  }
}
