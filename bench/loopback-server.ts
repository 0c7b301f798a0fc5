import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { completion } from "../test/stand-ins/openai.js";

// An OpenAI-style server in a process of its own, which answers after the delay that it is given, in milliseconds.
const delay = Number(process.argv[2]);
const text =
  "```c\nint count_items(const int *items, int count) {\n  /* The count is the answer. */\n  return count;\n}\n```";
const body = JSON.stringify(completion({ model: "m", messages: [] }, { text, usage: { input: 300, output: 30 } }));

const server = createServer((request, response) => {
  const answer = () => response.writeHead(200, { "content-type": "application/json" }).end(body);
  request.resume().on("end", () => (delay > 0 ? setTimeout(answer, delay) : answer()));
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`));
