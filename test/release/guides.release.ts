import { it } from "vitest";
import { expectToRun, guidesIn } from "./guides.js";

it.each(guidesIn("."))("the commands of %s run in an empty folder", (_, script) => expectToRun(script));
