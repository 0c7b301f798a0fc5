import { execSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync } from "node:fs";

mkdirSync("dist", { recursive: true });
// Shipping the grammar spares users tree-sitter-c's native install step.
copyFileSync("node_modules/tree-sitter-c/tree-sitter-c.wasm", "dist/tree-sitter-c.wasm");
execSync("tsc", { stdio: "inherit" });
chmodSync("dist/cli/main.js", 0o755);
