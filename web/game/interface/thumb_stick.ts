/** Pixels that a finger moves before it steers. */
const SLACK = 14;

/** Dragging on `surface` steers, for those with no keyboard. */
export class ThumbStick {
  /** Each from -1 to 1. */
  right = 0;
  down = 0;

  constructor(surface: HTMLElement) {
    let start: PointerEvent | undefined;
    surface.addEventListener("pointerdown", (event) => {
      start = event;
      surface.setPointerCapture(event.pointerId);
    });
    surface.addEventListener("pointermove", ({ clientX, clientY }) => {
      if (!start) return;
      const [x, y] = [clientX - start.clientX, clientY - start.clientY];
      const length = Math.hypot(x, y);
      [this.right, this.down] = length < SLACK ? [0, 0] : [x / length, y / length];
    });
    surface.addEventListener("lostpointercapture", () => {
      start = undefined;
      this.right = this.down = 0;
    });
  }
}
