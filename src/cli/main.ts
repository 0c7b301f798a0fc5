#!/usr/bin/env node
import { CommanderError, type CommandUnknownOpts } from "@commander-js/extra-typings";
import { MemfloorError, messageOf } from "../base/errors.js";
import { escapeControls } from "../base/text.js";
import { ablateCommand } from "./commands/ablate.js";
import { amendCommand } from "./commands/amend.js";
import { analyzeCommand } from "./commands/analyze.js";
import { bundleCommand } from "./commands/bundle.js";
import { corpusAddCommand } from "./commands/corpus/add.js";
import { corpusBuildCommand } from "./commands/corpus/build.js";
import { corpusCheckCommand } from "./commands/corpus/check.js";
import { corpusGenerateCommand } from "./commands/corpus/generate.js";
import { corpusImportCommand } from "./commands/corpus/import.js";
import { corpusSealCommand } from "./commands/corpus/seal.js";
import { demoCommand } from "./commands/demo.js";
import { doctorCommand } from "./commands/doctor.js";
import { explainCommand } from "./commands/explain.js";
import { figuresCommand } from "./commands/figures.js";
import { initCommand } from "./commands/init.js";
import { pilotCommand } from "./commands/pilot.js";
import { preflightCommand } from "./commands/preflight.js";
import { ratingsExportCommand } from "./commands/ratings/export.js";
import { ratingsImportCommand } from "./commands/ratings/import.js";
import { reexecCommand } from "./commands/reexec.js";
import { registerCommand } from "./commands/register.js";
import { runCommand } from "./commands/run.js";
import { scoreCommand } from "./commands/score.js";
import { setupCommand } from "./commands/setup.js";
import { showCommand } from "./commands/show.js";
import { statusCommand } from "./commands/status.js";
import { verifyCommand } from "./commands/verify.js";
import { viewCommand } from "./commands/view.js";
import { program, progress } from "./program.js";

// Every command's file is loaded at each start, so an action loads the library itself, with `await import`.
function addCommands(parent: CommandUnknownOpts, commands: CommandUnknownOpts[]): void {
  for (const command of commands) parent.addCommand(command.copyInheritedSettings(parent));
}

program.commandsGroup("Getting started:");
addCommands(program, [demoCommand, initCommand, doctorCommand, setupCommand]);

program.commandsGroup("Running a study:");
addCommands(program.command("corpus").description("bring items in, decompile them, test them, commit their hashes"), [
  corpusAddCommand,
  corpusImportCommand,
  corpusBuildCommand,
  corpusCheckCommand,
  corpusGenerateCommand,
  corpusSealCommand,
]);
addCommands(program, [pilotCommand, preflightCommand, registerCommand, amendCommand, runCommand, statusCommand]);
addCommands(program.command("ratings").description("calibrate the judge against a person"), [
  ratingsExportCommand,
  ratingsImportCommand,
]);

program.commandsGroup("Reading the results:");
addCommands(program, [
  analyzeCommand,
  figuresCommand,
  viewCommand,
  showCommand,
  explainCommand,
  verifyCommand,
  bundleCommand,
]);

program.commandsGroup("Without a study:");
addCommands(program, [ablateCommand, reexecCommand, scoreCommand]);
program.helpCommand(true);

const isBadPath = (error: unknown): boolean =>
  ["ENOTDIR", "EISDIR", "ENAMETOOLONG"].includes((error as NodeJS.ErrnoException).code ?? "");

try {
  await program.parseAsync();
} catch (error) {
  progress.close();
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    process.stderr.write(`memfloor: ${escapeControls(messageOf(error))}\n`);
    process.exitCode = error instanceof MemfloorError ? error.exitCode : isBadPath(error) ? 2 : 3;
  }
}
