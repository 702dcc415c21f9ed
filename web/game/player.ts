// The paper's player: free movement inside a room, and ground actions from doors and the action key.

import type { ScreenRule, Staging } from "@proto/staging";

import { type Routine, STEP } from "./clock";
import type { ExperienceManagement } from "./experience_management";
import type { GameStateManager } from "./game_state_manager";
import type { Level } from "./level";
import type { Door, End } from "./level/door";
import type { Flight } from "./level/flight";
import { distance, isLevel, moved, type Point, turn } from "./level/ground";
import type { GameObject } from "./objects/game_object";
import { animationFor, perform, turnToward, walk } from "./objects/motion";
import { type Offer, offerOf } from "./player/offers";
import { slide } from "./level/sliding";
import { type Aside, countOf, focusOf, type Target, targetsIn } from "./player/targets";

/** Metres a second. */
const SPEED = 3.2;
/** Metres. */
const ELBOW_ROOM = 0.24;
const STEP_IN = 0.55;
const BY_STAIRS = 1;
const TOP_OF_STEP = 0.4;
/** Seconds of pushing after which the player squeezes past someone, so that nobody seals a door. */
const SQUEEZE = 0.3;

/** Where the player wants to go. With `backward`, they keep facing the other way. */
export interface Steering {
  angle: number;
  backward?: boolean;
}

/** What the player needs of the interface. */
export interface PlayerInterface {
  choose(offers: Offer[], screens: ScreenRule[], asides: Aside[]): void;
  say(text: string): void;
  openScreen(screen: ScreenRule): void;
  /** They walked into a way that the story does not let them through. */
  bar(door: Door): void;
  /** They were put somewhere, and keys that are still down would take them straight back. */
  halt(): void;
}

export class Player {
  offers: Offer[] = [];
  targets: Target[] = [];
  /** What the action key would use. */
  focus: Target | undefined;
  private routine: Routine | undefined;
  private pushing = 0;
  private lastLocation = "";
  private isClimbing = false;
  private lastFlight: Flight | undefined;
  /** The steering that took them onto stairs, while it lasts. It would take them straight back. */
  private spent: number | undefined;

  constructor(
    public self: GameObject,
    private readonly story: ExperienceManagement,
    private readonly level: Level,
    private readonly objects: GameStateManager,
    private readonly ui: PlayerInterface,
  ) {}

  get isBusy(): boolean {
    return this.routine !== undefined || this.story.isAsking;
  }

  /** After the objects have been matched to a state. */
  refresh(): void {
    const { story, level, objects } = this;
    const self = objects.get(level.world.player) ?? this.self;
    if (self !== this.self) [this.self, this.routine, this.isClimbing] = [self, undefined, false];
    this.offers = story.actions.map((step) =>
      offerOf(step, story.shown, level.world, story.location),
    );
    this.targets = targetsIn(story.location, this.offers, objects, level, story.session.view);
    this.focus = focusOf(self, this.targets);
  }

  step(steering?: Steering): void {
    const { self } = this;
    self.speed = 0;
    if (!steering || Math.abs(turn(steering.angle, this.spent ?? 0)) > 0.5) this.spent = undefined;
    if (!this.story.isAsking && !this.isClimbing) this.obeyMediator();
    if (this.routine) {
      if (this.routine.next().done) this.routine = undefined;
    } else if (steering && !self.host && (!self.isStill || this.offers.length > 0)) {
      this.move(steering);
    }
    this.focus = this.routine ? undefined : focusOf(self, this.targets);
  }

  /** The action key. */
  use(): void {
    if (!this.focus) return;
    const { offers, screens, asides } = this.focus;
    if (countOf(this.focus) > 1) this.ui.choose(offers, screens, asides);
    else if (asides[0]) this.ui.say(asides[0].text);
    else if (offers[0]) this.take(offers[0]);
    else if (screens[0]) this.ui.openScreen(screens[0]);
  }

  take({ step, control }: Offer): void {
    if (this.isClimbing) return;
    const act = (): void => void this.story.act(step.text);
    if (control === "walk") return act();
    const animation = animationFor(this.level.world.staging as Staging, step);
    const target = control === "action" ? this.focus?.point : undefined;
    this.routine = this.afterAnswer(perform(this.self, animation, target, act));
  }

  private *afterAnswer(routine: Routine): Routine {
    while (this.story.isAsking) yield;
    yield* routine;
  }

  /** The move may have failed, or the story may have moved the player by other means. */
  private obeyMediator(): void {
    const { self, level } = this;
    const { location } = this.story;
    if (level.area(location) && !self.host) {
      const isAstray = !level.isAtOrBy(self.point, location);
      const flight = level.navigation.flights.find(
        ({ start, end, to }) =>
          isLevel(start, self.point) &&
          distance(start, self.point) < BY_STAIRS &&
          (isAstray
            ? level.isAtOrBy(end, location)
            : to.name === location && location !== this.lastLocation),
      );
      const area = level.navigation.areaAt(self.point);
      if (flight) this.routine = this.climb(flight);
      else if (isAstray) {
        const from = area?.corridor === false ? area.name : this.lastLocation;
        this.objects.bringIn(self, location, from);
        this.ui.halt();
      }
    }
    this.lastLocation = location;
  }

  /** The stairs of a stairwell take no turn. Others are climbed once the mediator has agreed. */
  private takeStairs(point: Point, angle: number): void {
    const { level, story } = this;
    const entered = level.navigation.flights.filter((flight) => flight.isEntered(point, angle));
    if (entered.length === 0 || this.spent !== undefined) return;
    this.spent = angle;
    // Spiral stairs up and down begin at one place, so the way on comes before the way back.
    const free = entered.filter(({ end }) => level.isAtOrBy(end, story.location));
    const onward = entered.filter((flight) => !flight.isReverseOf(this.lastFlight));
    const flight = free.find((each) => entered.length === 1 || onward.includes(each));
    const doors = entered.flatMap(({ to }) =>
      level.doorsOf(story.location).filter((door) => door.areas.includes(to.name)),
    );
    const shut = doors.find(({ isShut }) => isShut);
    if (shut && doors.length === 1) this.ui.bar(shut);
    else if (flight) this.routine = this.climb(flight);
    else this.goThrough(...doors);
  }

  private climb(flight: Flight): Routine {
    [this.isClimbing, this.lastFlight] = [true, flight];
    return this.follow(flight.line.slice(1));
  }

  private *follow(line: Point[]): Routine {
    yield* walk(this.self, line, SPEED);
    this.isClimbing = false;
  }

  private move({ angle, backward }: Steering): void {
    const { self, level } = this;
    const { location } = this.story;
    const from = self.point;
    turnToward(self, backward ? angle + Math.PI : angle);
    const length = SPEED * STEP * (backward ? 0.6 : 1);
    const ahead = moved(from, angle, length);
    const squeezes = this.pushing > SQUEEZE;
    const to = slide(
      from,
      angle,
      length,
      (a, b) => level.allowsStep(a, b) && (squeezes || !this.bumps(a, b)),
    );
    this.pushing = this.bumps(from, ahead) ? this.pushing + STEP : 0;
    for (const door of level.doorsOf(location)) {
      if (door.blocks(from, ahead)) this.ui.bar(door);
      else if (door.isEnteredAsPassage(location, ahead, angle)) this.goThrough(door);
    }
    if (!level.navigation.isFree(ahead)) this.takeStairs(ahead, angle);
    if (this.isClimbing) return;

    const [now, next = ""] = [from, to].map((point) => level.navigation.areaAt(point)?.name);
    if (next !== now && !level.isAtOrBy(to, location)) {
      const door = level.doorBetween(location, next);
      if (!door || !this.goThrough(door)) return;
      this.routine = this.stepIn(door.endBeyond(location));
    }
    self.point = to;
    self.speed = distance(from, to) / STEP;
  }

  /** Clear of the threshold, where the wall would hide them and a wobble would take another turn. */
  private *stepIn({ location, inward }: End): Routine {
    const { self, story } = this;
    const path = this.level.navigation.path(self.point, moved(self.point, inward, STEP_IN), [
      location,
    ]);
    yield* walk(self, path ?? [], SPEED, () => !story.isAsking && story.location !== location);
  }

  /** Whether the player walks on while the mediator answers. */
  private goThrough(...doors: Door[]): boolean {
    const [door] = doors;
    if (!door || this.story.isAsking) return false;
    const [first, ...others] = this.offers.filter(
      ({ control, ways }) =>
        control === "walk" && doors.some(({ connection }) => ways.includes(connection)),
    );
    if (!first || (door.isShut && door.connection.kind === "PASSAGE")) this.ui.bar(door);
    else if (others.length > 0) this.ui.choose([first, ...others], [], []);
    else this.take(first);
    return this.story.isAsking;
  }

  /** Fixed things are in the navigation grid, and small ones are stepped over. */
  private bumps(from: Point, to: Point): boolean {
    return this.objects.all.some((other) => {
      if (other === this.self || other.host || other.thing.fixed || other.size.height < TOP_OF_STEP)
        return false;
      if (other.location !== this.self.location || other.elevation > 0) return false;
      return other.gapTo(to) < ELBOW_ROOM && other.gapTo(to) < other.gapTo(from);
    });
  }
}
