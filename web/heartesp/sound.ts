// Small chimes, made on the spot.

import { h, svg } from "../shell/dom";

const SETTING = "heartesp.muted";
const A4_HERTZ = 440;

/** Semitones above A4, played in turn. */
const TUNES = {
  pick: [7],
  begin: [3, 7, 10],
  agree: [3, 7, 10, 15],
  differ: [-5, -6, -11],
  coin: [19, 24],
  win: [3, 7, 10, 15, 10, 15, 19, 22],
};

let context: AudioContext | undefined;
let muted = localStorage.getItem(SETTING) === "yes";

/** `lift` raises it by so many semitones, as a streak grows. */
export function chime(tune: keyof typeof TUNES, lift = 0): void {
  // Browsers allow no sound before the first click or key.
  if (muted || !navigator.userActivation?.hasBeenActive) return;
  const audio = (context ??= new AudioContext());
  TUNES[tune].forEach((note, i) => {
    const start = audio.currentTime + i * 0.08;
    const frequency = A4_HERTZ * 2 ** ((note + lift) / 12);
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const level = new GainNode(audio);
    level.gain.setValueAtTime(0.07, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(level).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}

export function soundButton(): HTMLButtonElement {
  const toggle = (): void => {
    muted = !muted;
    localStorage.setItem(SETTING, muted ? "yes" : "no");
    button.setAttribute("aria-pressed", String(!muted));
  };
  const button = h(
    "button",
    { class: "round sound", "aria-label": "Sound", "aria-pressed": !muted, onclick: toggle },
    svg(
      "svg",
      { class: "icon", viewBox: "0 0 20 20" },
      svg("path", { d: "M2 7h3l5-4v14l-5-4H2Z" }),
      svg("path", { class: "on", d: "M13 7q2 3 0 6M16 4q4 6 0 12" }),
      svg("path", { class: "off", d: "m13 7 6 6m0-6-6 6" }),
    ),
  );
  return button;
}
