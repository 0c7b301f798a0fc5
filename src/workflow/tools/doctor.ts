import { onPath } from "../../base/on-path.js";
import { embedderPresent } from "../../scoring/embedder/files.js";
import { type ToolStatus, toolchainStatus } from "./tool-status.js";

export interface Diagnosis {
  tools: Record<string, ToolStatus>;
  features: { name: string; works: boolean; missing: string[] }[];
}

const NEEDS = {
  "ablate, figures, corpus add, corpus import --stored": [],
  "init, register, status, verify, refine and judge runs": ["git"],
  "demo, analyze": ["git", "embedder"],
  "reexec, corpus check, execute runs": ["gcc", "sandbox"],
  "corpus build, corpus import": ["gcc", "sandbox", "java", "ghidra"],
  "local models on llama-server": ["llama-server"],
} as const;

function modelStatus(): { embedder: ToolStatus; "llama-server": ToolStatus } {
  const [embedder, server] = [embedderPresent(), onPath("llama-server")];
  const download = "Downloaded on first use. Or run `memfloor setup`, or set MEMFLOOR_EMBEDDER_DIR.";
  return {
    embedder: { present: embedder, detail: embedder ? "all-MiniLM-L6-v2" : download },
    "llama-server": { present: server !== undefined, detail: server ?? "Install llama.cpp to run local models." },
  };
}

/** A missing tool is no failure here: the point is to say what works without it. */
export async function doctor(): Promise<Diagnosis> {
  const tools = { ...(await toolchainStatus()), ...modelStatus() };
  const features = Object.entries(NEEDS).map(([name, needs]) => {
    const missing = needs.filter((tool) => !tools[tool].present);
    return { name, works: missing.length === 0, missing };
  });
  return { tools, features };
}
