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

/** The user stopped the work, which the same command resumes. */
export class Interrupted extends MemfloorError {
  override readonly name = "Interrupted";
  readonly exitCode = 130;

  constructor() {
    super("Stopped. What was finished is kept, and the same command resumes.");
  }
}
