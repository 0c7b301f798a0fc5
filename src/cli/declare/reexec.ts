import type { Command } from "commander";

export function declareReexec(_parent: Command): void {}
