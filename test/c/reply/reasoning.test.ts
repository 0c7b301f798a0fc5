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
