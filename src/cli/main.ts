#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { MemfloorError, messageOf } from "../base/errors.js";
import { VERSION } from "../base/version.js";
import { declareAblate } from "./declare/ablate.js";
import { declareCorpus } from "./declare/corpus.js";
import { declareFigures } from "./declare/figures.js";
import { declareGenerate } from "./declare/generate.js";
import { declareReexec } from "./declare/reexec.js";
import {
  declareAnalyze,
  declareInspection,
  declareRatings,
  declareRunning,
  declareSeal,
  declareStart,
} from "./declare/study.js";
import { declareTools } from "./declare/tools.js";

const program = new Command("memfloor")
  .description("Pre-registered studies of LLM-refined decompiler output.")
  .version(VERSION)
  .option("-C <dir>", "the study (default: found upward from the working folder)")
  .option("--json", "print one JSON value on stdout")
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

program.commandsGroup("Getting started:");
declareStart(program);
declareTools(program);

program.commandsGroup("Running a study:");
const corpus = program.command("corpus").description("bring items in, decompile them, test them, commit their hashes");
declareCorpus(corpus);
declareGenerate(corpus);
declareSeal(corpus);
declareRunning(program);
declareRatings(program);

program.commandsGroup("Reading the results:");
declareAnalyze(program);
declareFigures(program);
declareInspection(program);

program.commandsGroup("Without a study:");
declareAblate(program);
declareReexec(program);
program.helpCommand(true);

const isBadPath = (error: unknown): boolean =>
  ["ENOTDIR", "EISDIR", "ENAMETOOLONG"].includes((error as NodeJS.ErrnoException).code ?? "");

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    process.stderr.write(`memfloor: ${messageOf(error)}\n`);
    process.exitCode = error instanceof MemfloorError ? error.exitCode : isBadPath(error) ? 2 : 3;
  }
}
