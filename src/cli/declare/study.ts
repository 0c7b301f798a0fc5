import type { Command } from "commander";

export function declareStudy(_parent: Command): void {}
