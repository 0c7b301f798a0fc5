import type { Command } from "commander";

export function declareAblate(_parent: Command): void {}
