import { unique } from "../base/collections.js";
import type { TestCall } from "./cases.js";
import type { TestArgument } from "./interpret.js";
import { indent, printRoutine } from "./print.js";
import type { Routine } from "./syntax.js";

const HEADERS: [string, RegExp][] = [
  ["ctype", /\b(is(digit|alpha|upper|space)|to(upper|lower))\(/],
  ["stdio", /\bputs\(/],
  ["stdlib", /\bl?abs\(/],
  ["string", /\bmemcmp\(/],
];

/** An array is printed as its initialiser. */
function printArgument(argument: TestArgument, type: string): string {
  if (!Array.isArray(argument)) return type === "char" ? `'${String.fromCharCode(argument)}'` : String(argument);
  return type.includes("char") ? `"${String.fromCharCode(...argument.slice(0, -1))}"` : `{${argument.join(", ")}}`;
}

function printCase({ name, parameters, returns }: Routine, { given, after, returned }: TestCall): string[] {
  const [setup, checks]: [string[], string[]] = [[], []];
  const passed = parameters.map(({ type }, place) => {
    const text = printArgument(given[place] ?? 0, type);
    if (!type.endsWith("*") || type === "const char *") return text;
    const element = type.replace(" *", "");
    if (type.startsWith("const")) return `(${element}[])${text}`;
    setup.push(
      `${element} data[] = ${text};`,
      `const ${element} expected[] = ${printArgument(after[place] ?? 0, type)};`,
    );
    checks.push("ok &= memcmp(data, expected, sizeof data) == 0;");
    return "data";
  });
  const call = `${name}(${passed.join(", ")})`;
  const line = returns === "void" ? `${call};` : `ok &= ${call} == ${returned};`;
  return setup.length > 0 ? ["{", ...indent([...setup, line, ...checks]), "}"] : [line];
}

/** An item's whole file: includes, the function, and a `main` that makes these calls. */
export function printSource(routine: Routine, cases: TestCall[]): string {
  const calls = unique(cases.map((call) => indent(printCase(routine, call)).join("\n")));
  const ending = indent(['puts(ok ? "PASS" : "FAIL");', "return !ok;"]);
  const code = [printRoutine(routine), "int main(void) {", "    int ok = 1;", ...calls, ...ending, "}\n"].join("\n");
  const includes = HEADERS.filter(([, use]) => use.test(code)).map(([header]) => `#include <${header}.h>\n`);
  return `${includes.join("")}\n${code}`;
}
