/** Through this, slow work reports to its caller. The library prints nothing by itself. */
export interface Progress {
  /** `done` of `total` units of the step called `label` are finished. */
  advance(label: string, done: number, total: number, detail?: string): void;
  /** Something the user should read now. */
  notice(message: string): void;
}

export const silent: Progress = { advance() {}, notice() {} };
