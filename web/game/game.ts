// One level being played: the paper's six parts, joined. `step` moves it, and `arrange` readies a
// frame; neither needs the other.

import type { StoryEvent } from "@proto/mediator";
import type { Staging } from "@proto/staging";
import type { Rectangle } from "@proto/world";
import { Box2, Scene, Vector2 } from "three";

import { toastError } from "../shell/states";
import { lamps } from "./art/shapes";
import { Characters } from "./characters";
import type { ExperienceManagement } from "./experience_management";
import { GameStateManager } from "./game_state_manager";
import { type CameraName, CameraRig, CAMERAS, overview, steer } from "./interface/cameras";
import { CAMERA_NAMES, generateInterface, type Layout } from "./interface_generator";
import type { Level } from "./level";
import { discard } from "./level/baking";
import { ObjectViews } from "./objects/object_views";
import { Player, type PlayerInterface } from "./player";
import { Phrases } from "./story/phrases";
import type { StoryState } from "./story/story_state";

/** The share of the picture's width that a computer's screen covers. */
const TERMINAL_WIDTH = 0.32;

export class Game {
  readonly scene = new Scene();
  readonly rig = new CameraRig();
  readonly staging: Staging;
  readonly phrases: Phrases;
  readonly objects: GameStateManager;
  readonly views: ObjectViews;
  readonly characters: Characters;
  readonly player: Player;
  layout: Layout;
  camera: CameraName;
  /** The whole level is in view, and the player is out of it. */
  isRevealed = false;
  /** Of the picture. */
  aspect = 1;
  /** Until what is lit has its furniture. It never rejects. */
  furnished: Promise<void> = Promise.resolve();
  /** After the objects have been matched to a new state. */
  onChange: (cause?: StoryEvent) => void = () => undefined;

  /** `first` is the state that the level began in. */
  constructor(
    readonly story: ExperienceManagement,
    readonly level: Level,
    first: StoryState,
    ui: PlayerInterface,
  ) {
    const { world } = level;
    this.staging = world.staging as Staging;
    this.phrases = new Phrases(world, this.staging);
    this.objects = new GameStateManager(level, first);
    this.objects.match(story.shown);
    const self = this.objects.get(world.player);
    if (!self) throw new Error("the player is nowhere; start a new game");
    this.views = new ObjectViews(this.objects, level);
    this.characters = new Characters(story, level, this.objects);
    this.player = new Player(self, story, level, this.objects, ui);
    this.layout = generateInterface(this.staging.interface, story.shown);
    this.camera = this.layout.camera;
    this.scene.add(level.root, this.views.root, this.characters.root, ...lamps());
    story.onChange = (cause) => this.match(cause);
    this.match();
  }

  /** `right` and `down` are from -1 to 1, as the keys have them. */
  step(right: number, down: number): void {
    const { player } = this;
    const mayMove = !this.isRevealed && !player.self.gesture;
    player.step(mayMove ? steer(this.camera, right, down, player.self) : undefined);
    this.characters.step(player.self, this.isRevealed);
    this.objects.step();
    this.level.follow(player.self.point);
    this.views.step();
    this.level.step();
    this.aim();
  }

  /** Ends every fade and scroll, as after a cut. */
  settle(): void {
    this.objects.step();
    this.level.follow(this.player.self.point);
    this.level.settle();
    this.aim(1);
  }

  arrange(): void {
    this.rig.arrange(this.aspect);
    this.level.showTo(this.rig.camera.position);
    this.views.arrange();
    this.characters.arrange();
  }

  async restart(): Promise<boolean> {
    if (!(await this.story.restart())) return false;
    this.objects.clear();
    this.match();
    this.settle();
    return true;
  }

  reveal(isRevealed: boolean): void {
    this.isRevealed = isRevealed;
    this.light();
  }

  /** Until the staging's formulas pick another. */
  nextCamera(): void {
    this.camera =
      CAMERA_NAMES[(CAMERA_NAMES.indexOf(this.camera) + 1) % CAMERA_NAMES.length] ?? "rooms";
  }

  dispose(): void {
    this.story.close();
    discard(this.scene);
  }

  private match(cause?: StoryEvent): void {
    const { shown } = this.story;
    this.objects.match(shown, cause);
    this.level.follow((this.objects.get(this.level.world.player) ?? this.player.self).point);
    this.light();
    this.characters.refresh(cause === undefined);
    this.player.refresh();
    const layout = generateInterface(this.staging.interface, shown);
    if (layout.camera !== this.layout.camera) this.camera = layout.camera;
    this.layout = layout;
    this.onChange(cause);
  }

  private light(): void {
    const { level } = this;
    const here = level.area(this.story.location);
    if (!here) return;
    this.furnished = level.focus(here, this.isRevealed).catch(toastError);
    // What fails here is asked for again, and reported, when the player gets there.
    this.furnished.then(() => level.lookAhead()).catch(() => undefined);
  }

  private aim(share?: number): void {
    const { aspect, level } = this;
    const { point: player, heading, floor } = this.player.self;
    if (this.isRevealed)
      return this.rig.step(overview(this.litBounds(), aspect, TERMINAL_WIDTH), floor, share);
    const area = level.navigation.areaAt(player);
    const room = area?.corridor ? undefined : area?.bounds;
    this.rig.step(CAMERAS[this.camera]({ player, heading, room, aspect }), floor, share);
  }

  private litBounds(): Rectangle {
    const box = new Box2();
    for (const area of this.level.world.areas.filter((each) => this.level.isLit(each))) {
      const { x, z, width, depth } = area.bounds as Rectangle;
      box.expandByPoint(new Vector2(x, z)).expandByPoint(new Vector2(x + width, z + depth));
    }
    return {
      x: box.min.x,
      z: box.min.y,
      width: box.max.x - box.min.x,
      depth: box.max.y - box.min.y,
    };
  }
}
