// What a level is played on: a screen, keys, a clock, and the sheets that lie over it.

import type { KeyRule } from "@proto/staging";

import { fill, h } from "../shell/dom";
import { Clock } from "./clock";
import { inspect } from "./inspection";
import { type Control, Keys } from "./interface/keys";
import { Sheets } from "./interface/sheets";
import { ThumbStick } from "./interface/thumb_stick";
import type { Play } from "./play";
import { Screen } from "./screen";

/** Milliseconds between frames while nothing moves. */
const PAUSED_FRAME = 500;

export interface Menus {
  pause(): void;
  help(): void;
  fail(error: unknown): void;
}

export class Console {
  readonly keys = new Keys();
  readonly sheets = new Sheets();
  play: Play | undefined;
  private readonly screen = new Screen();
  private readonly stick = new ThumbStick(this.screen.canvas);
  private readonly clock = new Clock(() => this.step());
  private readonly slot = h("div");
  private lastDrawn = -Infinity;

  constructor(
    parent: HTMLElement,
    keys: KeyRule[],
    private readonly menus: Menus,
  ) {
    fill(parent, this.screen.canvas, this.slot, this.sheets.element);
    this.keys.bind(keys);
    this.keys.beforeChange = () => this.clock.catchUp();
    this.keys.onPress = (control) => this.press(control);
    document.addEventListener("visibilitychange", () => {
      if (document.hidden && !this.sheets.current) menus.pause();
    });
    window.inspectGame = () => {
      this.clock.catchUp();
      return this.play && inspect(this.play.game);
    };
    requestAnimationFrame((now) => this.draw(now));
  }

  /** In place of the level before. */
  insert(play: Play | undefined): void {
    this.play?.game.dispose();
    this.play = play;
    fill(this.slot, play?.hud.element);
    if (!play) return;
    play.game.aspect = this.screen.aspect;
    play.game.settle();
    this.lastDrawn = -Infinity;
  }

  /** Any sheet but a computer's screen stops the level. */
  private get isRunning(): boolean {
    return [undefined, "terminal"].includes(this.sheets.current?.style);
  }

  private press(control: Control): void {
    if (control === "overlay") this.play?.hud.toggleOverlay();
    else if (this.sheets.current) this.sheets.press(control);
    else if (control === "pause" || control === "help") this.menus[control]();
    else if (!this.play?.game.story.isLate) this.play?.press(control);
  }

  private step(): void {
    if (!this.play || !this.isRunning || this.play.game.story.isLate) return;
    const axis = (less: Control, more: Control): number =>
      Number(this.keys.isHeld(more)) - Number(this.keys.isHeld(less));
    try {
      this.play.step(
        axis("left", "right") || this.stick.right,
        axis("up", "down") || this.stick.down,
      );
    } catch (error) {
      this.menus.fail(error);
    }
  }

  private draw(now: number): void {
    requestAnimationFrame((next) => this.draw(next));
    const { play, screen } = this;
    this.clock.catchUp();
    if (!play || (!this.isRunning && now - this.lastDrawn < PAUSED_FRAME)) return;
    this.lastDrawn = now;
    if (this.isRunning) screen.pace(now);
    play.game.aspect = screen.aspect;
    play.game.arrange();
    screen.draw(play.game.scene, play.game.rig.camera);
    play.hud.arrange(screen.canvas.clientWidth, screen.canvas.clientHeight);
  }
}
