/** How the commands tune V8. The library leaves its host's flags alone. */
const setFlag = (flag: string): void => process.getBuiltinModule("node:v8").setFlagsFromString(flag);

export function tuneForShortRuns(): void {
  // By default V8 optimises WebAssembly at once, which takes longer than a short command runs.
  setFlag("--wasm-tiering-budget=100000000");
  // Reading thousands of functions makes many short-lived tokens. A young heap that grows at once is collected less often.
  setFlag("--semi-space-growth-factor=16");
}

/** V8 lets its heap grow to four times what is in use, which takes the analysis of a large study towards 1 GB. */
export function keepHeapSmall(): void {
  setFlag("--heap-growing-percent=15");
}

/** V8's background threads take cores that gcc or Ghidra could use, so this gives them less to do. */
export function spareTheCores(): void {
  setFlag("--no-turbo-inlining");
  setFlag("--no-parallel-scavenge");
  // Node 20 optimises a function after little use. Later versions do not know this flag.
  if (process.versions.node.startsWith("20.")) setFlag("--interrupt-budget=1000000");
}
