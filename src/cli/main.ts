#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { MemfloorError, messageOf } from "../base/errors.js";
import { declareAblate } from "./declare/ablate.js";
import { declareCorpus } from "./declare/corpus.js";
import { declareFigures } from "./declare/figures.js";
import { declareGenerate } from "./declare/generate.js";
import { declareReexec } from "./declare/reexec.js";
import { declareSeal, declareStudy } from "./declare/study.js";

const program = new Command("memfloor")
  .description("Pre-registered studies of LLM-refined decompiler output.")
  .option("-C <dir>", "the study (default: found upward from the working folder)")
  .option("--json", "print one JSON value on stdout")
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

const corpus = program.command("corpus").description("bring items in, decompile them, test them, commit their hashes");
declareCorpus(corpus);
declareGenerate(corpus);
declareSeal(corpus);
declareStudy(program);
declareFigures(program);
declareAblate(program);
declareReexec(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    process.stderr.write(`memfloor: ${messageOf(error)}\n`);
    process.exitCode = error instanceof MemfloorError ? error.exitCode : 3;
  }
}
