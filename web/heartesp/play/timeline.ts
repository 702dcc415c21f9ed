import type { GameView } from "@proto/heartesp";

// Less than this is the network's jitter, and correcting it would only make things twitch.
const DRIFT_MS = 350;

/** Animations that start with a phase, and are held to the server's clock: so after a reload too. */
export class Timeline {
  private animations: Animation[] = [];
  private began = 0;

  /** Milliseconds into the phase. */
  get elapsed(): number {
    return performance.now() - this.began;
  }

  restart(view: GameView): void {
    this.animations = [];
    this.began = performance.now() - view.elapsed_ms;
  }

  play(element: Element, frames: Keyframe[], timing: KeyframeAnimationOptions): Animation {
    const animation = element.animate(frames, timing);
    animation.currentTime = this.elapsed;
    this.animations.push(animation);
    return animation;
  }

  follow(view: GameView): void {
    if (Math.abs(this.elapsed - view.elapsed_ms) < DRIFT_MS) return;
    this.began = performance.now() - view.elapsed_ms;
    for (const animation of this.animations) animation.currentTime = view.elapsed_ms;
  }
}
