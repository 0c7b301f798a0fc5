import { expect, test } from "vitest";
import { measureDifficulty } from "../../../src/corpus/source/difficulty.js";

const SOURCE = `#include <string.h>
static int helper(int x) { while (x) x--; return x; }

/* if for while */
size_t tally(const char *text, int mode) {
    size_t total = 0, unused;

    // A comment is not a line.
    for (int i = 0; text[i] && i < 9; i++) {
        do total += strlen("if ? || for"); while (mode-- > 0);
    }
    while (total > 99) total /= 2;
    switch (mode) {
    case 1:
    case 2: break;
    default: ;
    }
    return mode ? total : 0;
}
int main(void) { return helper(1); }
`;

test("the seven measures are those counted from the text of the target alone", () => {
  expect(measureDifficulty(SOURCE, "tally")).toEqual({
    // The declaration, for, do, +=, while, /=, switch, break, return.
    statements: 9,
    // One, and for, &&, do-while, while, two cases, ?.
    cyclomatic: 8,
    nesting: 2,
    parameters: 2,
    locals: 3,
    // size_t, tally, text, mode, total, unused, i, strlen.
    identifiers: 8,
    lines: 13,
  });
});

test("CRLF line ends change no measure", () => {
  expect(measureDifficulty(SOURCE.replaceAll("\n", "\r\n"), "tally")).toEqual(measureDifficulty(SOURCE, "tally"));
});

test("a target that is not defined is an error", () => {
  expect(() => measureDifficulty(SOURCE, "strlen")).toThrow("does not define a function called strlen");
});
