import { execSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, rmSync } from "node:fs";
import { buildSync } from "esbuild";

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
// Shipping the grammar spares users tree-sitter-c's native install step.
copyFileSync("node_modules/tree-sitter-c/tree-sitter-c.wasm", "dist/tree-sitter-c.wasm");

execSync("tsc", { stdio: "inherit" });

// The library stays plain modules. The command is bundled, since finding and loading some 700 small files took a third
// of an analysis.
rmSync("dist/cli", { recursive: true });
buildSync({
  entryPoints: ["src/cli/main.ts"],
  outdir: "dist/cli",
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  // write-file-atomic seeds its temporary names with this.
  define: { __filename: "import.meta.url" },
  external: [
    "@anthropic-ai/sdk",
    "@google/genai",
    "@huggingface/tokenizers",
    "@resvg/resvg-wasm",
    "onnxruntime-web",
    "vega",
    "vega-lite",
    "web-tree-sitter",
  ],
});
chmodSync("dist/cli/main.js", 0o755);
