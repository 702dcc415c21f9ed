const FORMAT = 1;
const PREFIX = "diorama.stories.";

/** Something that this browser keeps between visits. */
export class Keepsake<Value> {
  private readonly key: string;

  constructor(name: string) {
    this.key = PREFIX + name;
  }

  /** What follows `start` in the name of each that is kept. */
  static after(start: string): string[] {
    try {
      return Object.keys(localStorage)
        .filter((key) => key.startsWith(PREFIX + start))
        .map((key) => key.slice(PREFIX.length + start.length));
    } catch {
      return [];
    }
  }

  /** Nothing, if there is none or it is of another format. */
  read(): Value | undefined {
    try {
      const kept = JSON.parse(localStorage.getItem(this.key) ?? "") as {
        format: number;
        value: Value;
      };
      return kept.format === FORMAT ? kept.value : undefined;
    } catch {
      return undefined;
    }
  }

  /** If it throws, what was kept before is still there. */
  write(value: Value): void {
    try {
      localStorage.setItem(this.key, JSON.stringify({ format: FORMAT, value }));
    } catch {
      throw new Error(
        "this browser has no room to keep it; allow this site to store data, or remove a story of yours from the shelf",
      );
    }
  }

  forget(): void {
    localStorage.removeItem(this.key);
  }
}
