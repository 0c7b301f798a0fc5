import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { scratch } from "../memfloor.js";

export function write(root, path, content) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), content);
  return join(root, path);
}

/** A study that plans these tiers, each with its levels. */
export function study(tiers = { mine: ["O0"] }) {
  const root = scratch();
  const plan = {
    title: "A test",
    tiers: Object.fromEntries(Object.entries(tiers).map(([name, levels]) => [name, { levels }])),
    refiners: { echo: { provider: "control", model: "echo" } },
    runs: { floor: { refiners: ["echo"], tiers: Object.keys(tiers) } },
  };
  write(root, "registration/plan.yaml", JSON.stringify(plan));
  return root;
}

export const copyItem = (root, id) => cpSync(`corpus/T1/${id}.c`, join(root, `corpus/T1/${id}.c`));

export const TWICE = `#include <stdio.h>
int twice(int value) { return 2 * value; }
int main(void) { if (twice(2) != 4 || twice(5) != 10) return 1; puts("PASS"); return 0; }
`;

/** Most of what a user's item may hold: statics, a shared global, a callback, a table of pointers, an assert. */
export const TALLY = `#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
typedef struct { int count; float total; } Sum;
static int calls;
static int weights[4] = {3, 1, 4, 1};
static const char *words[] = {"even", "an odd one"};
static int failures = 0;
static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static int tally(int *values, int length, float limit);
#define CHECK(x) expect(x)
static void expect(int ok) { failures += !ok; }

static inline int tally(int *values, int length, float limit) {
    assert(length > 0);
    calls++;
    qsort(values, length, sizeof *values, ascending);
    Sum sum = {0, 0};
    for (int i = 0; i < length; i++)
        if (fabsf(values[i] - 1.5f) < limit) sum.count += weights[i & 3]++;
    puts(words[length & 1]);
    return sum.count;
}

int main(void) {
    int values[] = {9, 2, 1};
    CHECK(tally(values, 3, 1.0f) == 4);
    CHECK(tally(values, 1, 1.0f) == 4);
    CHECK(calls == 2);
    if (!failures) puts("PASS");
    return failures;
}
`;
