// The paper's characters: each carries out the mediator's commands in turn, and between them
// behaves as the staging says.

import type { StoryEvent, StoryStep } from "@proto/mediator";
import type { Staging } from "@proto/staging";
import { Object3D } from "three";

import { chanceOf } from "./chance";
import { behaviourOf } from "./characters/behaviours";
import { Lookout } from "./characters/lookout";
import { type Routine, STEP } from "./clock";
import type { ExperienceManagement } from "./experience_management";
import type { GameStateManager } from "./game_state_manager";
import type { Level } from "./level";
import { discard } from "./level/baking";
import { bearing, distance, isLevel, type Point } from "./level/ground";
import type { GameObject } from "./objects/game_object";
import { animationFor, perform, walk } from "./objects/motion";
import { slide } from "./level/sliding";
import { wordsOf } from "./story/facts";

/** Metres a second. One who follows the player, or has more commands waiting, hurries. */
const [ERRAND, HURRY] = [1.6, 3.2];
/** Metres from a thing at which an action is done. */
const ARMS_LENGTH = 0.7;
/** Metres from the player within which a character shuffles away, and metres a second. */
const PERSONAL_SPACE = 0.65;
const SHUFFLE = 0.6;

interface Mind {
  routine?: Routine;
  command?: StoryEvent;
  chance: () => number;
  lookout?: Lookout;
}

export class Characters {
  /** Their cones of sight. */
  readonly root = new Object3D();
  onSeen: (lookout: Lookout) => void = () => undefined;
  private readonly minds = new Map<GameObject, Mind>();

  constructor(
    private readonly story: ExperienceManagement,
    private readonly level: Level,
    private readonly objects: GameStateManager,
  ) {}

  get lookouts(): Lookout[] {
    return [...this.minds.values()].flatMap(({ lookout }) => lookout ?? []);
  }

  /** After the objects have been matched to a state. With `afresh`, all drop what they were doing. */
  refresh(afresh: boolean): void {
    const cast = this.objects.all.filter(
      (o) => o.isCharacter && o.name !== this.level.world.player,
    );
    for (const [self, mind] of this.minds) {
      if (afresh) this.assign(self, mind);
      if (cast.includes(self)) continue;
      if (mind.lookout) discard(mind.lookout.mesh);
      this.minds.delete(self);
    }
    for (const self of cast) {
      const { sight } = self.thing;
      const mind = this.minds.get(self) ?? { chance: chanceOf(self.name) };
      this.minds.set(self, mind);
      if (!mind.command && (self.isStill || !this.objects.isInLight(self))) this.assign(self, mind);
      if (!sight) continue;
      mind.lookout ??= new Lookout(self, sight, this.level.sightLines);
      mind.lookout.isWatching = this.story.shown.match(sight.when, self.name) !== undefined;
      this.root.add(mind.lookout.mesh);
    }
  }

  /** While `isHidden`, nobody notices the player. */
  step(player: GameObject, isHidden: boolean): void {
    if (this.story.commands.length > 0) this.dispatch();
    for (const [self, mind] of this.minds) {
      const { lookout, chance } = mind;
      const isInSight =
        !isHidden && lookout?.sees(player.point) === true && this.objects.isInLight(self);
      if (lookout?.step(isInSight)) this.onSeen(lookout);
      self.speed = 0;
      if (!self.isStill) this.giveWay(self, player);
      const isIdle = !mind.command;
      if (isIdle && (self.isStill || isInSight || !this.level.isNear(self.location))) continue;
      const routine = (mind.routine ??= behaviourOf({ self, level: this.level, player, chance }));
      if (routine.next().done && routine === mind.routine) mind.routine = mind.command = undefined;
    }
  }

  /** Before a frame. */
  arrange(): void {
    for (const lookout of this.lookouts) {
      lookout.mesh.visible = lookout.isWatching && this.objects.isInLight(lookout.self);
      if (lookout.mesh.visible) lookout.arrange();
    }
  }

  /** Nobody stands in the player. One who is walking is quicker than this, and gets past. */
  private giveWay(self: GameObject, player: GameObject): void {
    const { level } = this;
    if (!isLevel(self.point, player.point) || self.point.tread !== undefined) return;
    if (distance(self.point, player.point) > PERSONAL_SPACE) return;
    const area = level.navigation.areaAt(self.point);
    self.point = slide(
      self.point,
      bearing(player.point, self.point),
      SHUFFLE * STEP,
      (from, to) => level.allowsStep(from, to) && level.navigation.areaAt(to) === area,
    );
  }

  private assign(self: GameObject, mind: Mind, command?: StoryEvent): void {
    self.gesture = undefined;
    self.glance = 0;
    mind.command = command;
    mind.routine = command && this.carryOut(self, command);
  }

  /** What the player would not see is done at once, so that the screen never lags far behind. */
  private dispatch(): void {
    for (const command of this.story.readyCommands) {
      const self = this.objects.get(command.step?.actor ?? "");
      const mind = self && this.minds.get(self);
      if (mind?.command === command) continue;
      const destination = this.level.area(this.destinationOf(command) ?? "");
      if (
        self &&
        mind &&
        !self.host &&
        (this.objects.isInLight(self) || this.level.isLit(destination))
      ) {
        if (!mind.command) this.assign(self, mind, command);
      } else {
        if (self && mind) this.assign(self, mind);
        this.story.finish(command);
      }
    }
  }

  /** Where a command takes its actor, if it moves them. */
  destinationOf({ step, added }: StoryEvent): string | undefined {
    const at = this.level.world.staging?.predicates?.at.map((word) => word.toLowerCase()) ?? [];
    return added
      .map(wordsOf)
      .find(
        ([word = "", who, where = ""]) =>
          at.includes(word) && who === step?.actor && this.level.area(where),
      )?.[2];
  }

  private *carryOut(self: GameObject, command: StoryEvent): Routine {
    const { level, story } = this;
    const step = command.step as StoryStep;
    const waiting = story.commands.filter((other) => other.step?.actor === self.name).length;
    const speed = waiting > 1 || self.thing.behaviour === "follow" ? HURRY : ERRAND;
    const destination = this.destinationOf(command);
    const door = level.doorBetween(self.location, destination ?? "");
    const approach = (point: Point, areas: string[], isThere?: () => boolean): Routine =>
      walk(self, level.navigation.path(self.point, point, areas) ?? [], speed, isThere);
    const around = level.areasAround(self.location);

    if (door && destination) {
      const [from, { inside }] = [self.location, door.endBeyond(self.location)];
      const areas = [...around, destination];
      if (door.connection.kind === "PASSAGE")
        yield* approach(door.endBeyond(destination).point, around);
      else
        yield* approach(
          inside,
          areas,
          () => level.navigation.areaAt(self.point)?.name === destination,
        );
      if (!level.isAtOrBy(self.point, destination)) this.objects.bringIn(self, destination, from);
      story.finish(command);
      yield* approach(inside, areas);
      return;
    }
    const animation = animationFor(level.world.staging as Staging, step);
    const target = this.targetOf(self, step);
    if (target)
      yield* approach(target.point, around, () => target.gap() < (animation.range ?? ARMS_LENGTH));
    yield* perform(self, animation, target?.point, () => story.finish(command));
  }

  /** The first thing or door of the step that is in the actor's location. */
  private targetOf(
    self: GameObject,
    step: StoryStep,
  ): { point: Point; gap: () => number } | undefined {
    for (const name of step.arguments) {
      const base = this.objects.get(name)?.base;
      if (base && base !== self && base.location === self.location) {
        return { point: base.point, gap: () => base.gapTo(self.point) };
      }
      const end = this.level
        .doorsOf(self.location)
        .find(({ connection }) => this.story.shown.doorsOf(connection).includes(name))
        ?.endAt(self.location);
      if (end) return { point: end.point, gap: () => distance(self.point, end.point) };
    }
    return undefined;
  }
}
