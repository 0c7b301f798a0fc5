export { anthropic } from "./anthropic.js";
export { command } from "./command.js";
export { control } from "./control.js";
export { google } from "./google.js";
export { local } from "./local.js";
export { openai } from "./openai.js";
export { tgi } from "./tgi.js";
