import type { StoredView } from "./store/record.js";

export const assemblyView = (text: string): StoredView => ({ text, name: "func0", dialect: "assembly", sites: null });
