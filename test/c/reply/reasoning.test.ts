import { describe, expect, it } from "vitest";
import { readReply } from "../../../src/c/reply/reply.js";

const DRAFT = "First try:\n```c\nint func0(int a) { return a * 2; }\n```\nNot quite.";
const ANSWER = "int triple(int a) { return a * 3; }";

/** What each family's chat template puts before the reasoning, between it and the answer, and after the answer. */
describe.each([
  ["Gemma 4", "<|channel>thought\n", "<channel|>", "<turn|>"],
  ["gpt-oss", "<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>", "<|return|>"],
  ["gpt-oss without special tokens", "analysis", "assistantfinal", ""],
  ["Seed", "<seed:think>", "</seed:think>", ""],
  ["MiniMax M3", "<mm:think>", "</mm:think>", ""],
  ["LongCat", "<longcat_think>", "</longcat_think>", ""],
  ["Mistral", "[THINK]", "[/THINK]", ""],
  ["Kimi", "◁think▷", "◁/think▷", ""],
  ["Kimi K3", "<|open|>think<|sep|>", "<|close|>think<|sep|><|open|>response<|sep|>", "<|close|>response<|sep|>"],
  ["Command", "<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>", "<|END_RESPONSE|>"],
  ["Apertus", "<|inner_prefix|>", "<|inner_suffix|>", "<|assistant_end|>"],
  ["Inkling", "<|content_thinking|>", "<|end_message|><|message_model|><|content_text|>", "<|end_message|>"],
  ["Muse", " to=self<|message|>", "<|eom|><|start|>assistant to=user<|message|>", "<|eot|>"],
  ["Granite 3.2", "Here is my thought process:\n", "\nHere is my response:", ""],
  ["Granite 3.3", "<think>", "</think><response>", "</response>"],
  ["Apriel", "Here are my reasoning steps:\n", "\n[BEGIN FINAL RESPONSE]", "[END FINAL RESPONSE]"],
  ["Solar Open", "<|think|>", "<|end|><|begin|>assistant<|content|>", "<|end|>"],
  ["MiniCPM", "<|thought_start|>\n", "\n<|thought_end|>\n", "<|im_end|>"],
  ["s1", "<|im_start|>think\n", "\n<|im_start|>answer\n", "<|im_end|>"],
  ["MedGemma", "<unused94>thought\n", "<unused95>", ""],
  ["HyperCLOVA X", "<|im_start|>assistant/think\n", "<|im_end|>\n<|im_start|>assistant\n", "<|im_end|>"],
  ["DeepSeek", "<think>", "<｜end▁of▁thinking｜>", ""],
  ["a prompt that names its own tag", "<thought_process>", "</thought_process>", ""],
  ["a page that escapes HTML", "&lt;think&gt;", "&lt;/think&gt;", ""],
  ["ollama run", "Thinking...\n", "\n...done thinking.\n\n", ""],
  ["llama-cli", "[Start thinking]\n", "\n[End thinking]\n\n", ""],
])("the reasoning of %s", (_family, opening, closing, end) => {
  const read = (text) => readReply(text, { name: "func0" });

  it("is passed over, also where the prompt opened it", () => {
    for (const start of [opening, ""]) expect(read(start + DRAFT + closing + ANSWER + end).code).toBe(ANSWER);
  });

  it("holds no answer if it never ends", () => {
    expect(read(opening + DRAFT)).toEqual({ kind: "cut-off" });
  });
});

it.each(["Analysis: it triples.\n", "analysis of the code shows this.\n", "[Analysis]\nIt triples.\n"])(
  "takes %j for prose, not for reasoning that never ends",
  (prose) => expect(readReply(prose + ANSWER).code).toBe(ANSWER),
);

const FENCED = `\`\`\`c\n${ANSWER}\n\`\`\`\n`;

it.each([
  `## Thinking\n\n${DRAFT}\n\n## Final Response\n\n${ANSWER}`,
  `<details type="reasoning" done="true" duration="3">\n<summary>Thought</summary>\n${DRAFT}\n</details>\n${ANSWER}`,
  `## Thinking\n\nIt triples.\n\n## Code\n\n${FENCED}`,
  `${FENCED}\n## Final Response\n\nIt triples.`,
  `<details>\n<summary>Code</summary>\n\n${FENCED}</details>\nIt triples.`,
])("takes Markdown for reasoning only between both of its markers: %j", (reply) => {
  expect(readReply(reply, { name: "func0" }).code).toBe(ANSWER);
});

it.each([DRAFT, "int func0(int a) { return a * 2; }"])("passes over a fence of reasoning that holds %j", (draft) => {
  expect(readReply(`\`\`\`thinking\n${draft}\n\`\`\`\n${FENCED}`, { name: "func0" }).code).toBe(ANSWER);
});

it.each(["// ends at </think>\n", "/* no </think> here */"])("takes no marker from the comment %j", (comment) => {
  const code = `int f(int a) { ${comment} return a; }`;
  for (const before of ["", `<think>${DRAFT} // so</think>`]) expect(readReply(before + code).code).toBe(code);
});

describe("Gemma 4's reasoning, less its special tokens", () => {
  const read = (text) => readReply(`thought\n${text}`, { name: "func0" }).code;
  const UNFENCED = "Perhaps:\nint func0(int a) { return a * 2; }\nNot quite.";

  it.each([
    DRAFT + FENCED,
    DRAFT + ANSWER,
    `${DRAFT}\n${ANSWER}`,
    `${UNFENCED}\n${ANSWER}`,
    `${DRAFT}\n${FENCED}Use it so:\n\`\`\`c\nint main() { return triple(0); }\n\`\`\``,
    ANSWER,
  ])("is passed over: %j", (reply) => expect(read(reply)).toBe(ANSWER));

  it("leaves the answer a helper from a later block", () => {
    const [target, helper] = ["int triple(int a) { return a + twice(a); }", "int twice(int a) { return a + a; }"];
    expect(read(`${DRAFT}\n${target}\nIt needs this:\n${helper}`).split(/\n+/)).toEqual([helper, target]);
  });
});

describe("a tagged block after a whole function", () => {
  it.each([
    `${FENCED}<analysis>${DRAFT}</analysis>\nHope it helps.`,
    `<think>${DRAFT}</think>${FENCED}<reflection>Fine.</reflection>\nSo:\n<analysis>Good.</analysis>\nThat is all.`,
    `<response><code>${ANSWER}</code><reasoning>It triples.</reasoning></response>`,
    `${FENCED}<analysis>Good.</analysis>\nUse it so:\n\`\`\`c\nint main() { return triple(0); }\n\`\`\``,
  ])("is commentary: %j", (reply) => expect(readReply(reply, { name: "func0" }).code).toBe(ANSWER));

  it("is reasoning if another function follows", () => {
    expect(readReply(`${DRAFT}<reflection>Wrong.</reflection>\n${FENCED}`, { name: "func0" }).code).toBe(ANSWER);
  });

  it("does not make an answer of a draft inside the reasoning", () => {
    const reasoning = `${DRAFT}<reflection>Wrong.</reflection> Hm.`;
    expect(readReply(`${reasoning}</think>I cannot.`).kind).toBe("no-function");
    expect(readReply(`<think>${reasoning}`).code).toBeUndefined();
  });
});
