/** A failure that the user can act on. Its message names the cause and, where there is one, the command that mends it. */
export abstract class MemfloorError extends Error {
  abstract readonly exitCode: 1 | 2 | 3 | 130;
}

/** A gate or a check said no. */
export class Refusal extends MemfloorError {
  override readonly name = "Refusal";
  readonly exitCode = 1;
}

/** Bad usage, or a bad file. */
export class InputError extends MemfloorError {
  override readonly name = "InputError";
  readonly exitCode = 2;
}

/** A program or a service is missing, or failed. */
export class ToolError extends MemfloorError {
  override readonly name = "ToolError";
  readonly exitCode = 3;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The result of `read`, or undefined if its input is bad. The InputError's message is then added to `faults`. */
export function unlessBadInput<T>(read: () => T, faults: string[] = []): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    faults.push(error.message);
    return undefined;
  }
}

/** The user stopped the work, which the same command resumes. */
export class Interrupted extends MemfloorError {
  override readonly name = "Interrupted";
  readonly exitCode = 130;

  constructor() {
    super("Stopped. What was finished is kept, and the same command resumes.");
  }
}
