import { expect, it } from "vitest";
import { structsAndFields } from "../../src/c/structs.js";

it.each([
  ["struct state FAR *p", "state"],
  ["code const FAR *p", "code"],
  ["z_const code *p", "code"],
  ["NODE FAR *p", "NODE"],
  ["point p[SIZE]", "point"],
])("the struct of `%s` is %s", (parameter, name) => {
  expect(structsAndFields(`int f(${parameter}) { return p->x; }`, "f")).toEqual([
    { kind: "struct", name },
    { kind: "field", name: "x" },
  ]);
});
