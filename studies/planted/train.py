"""Tunes SmolLM2-135M-Instruct until it has memorised one tier. Run it in this folder.

    python3 train.py <tier> <folder to save the model in>
"""

import random
import sys
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

TIER, FOLDER = sys.argv[1:]
MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SEED = 0
EPOCHS = 12
FIRST_RATE, LAST_RATE = 2e-4, 6e-5

torch.manual_seed(SEED)
tokenizer = AutoTokenizer.from_pretrained(MODEL)
model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.float32)
template = Path("registration/prompts/refine.txt").read_text()


def example(source: Path) -> tuple[list[int], list[int]]:
    """The study's own prompt for the item's intact text, and as its answer the source without the self-test."""
    code = (source.parent / "decompiled" / f"{source.stem}.O0.c").read_text()
    message = {"role": "user", "content": template.replace("{{code}}", code)}
    prompt = tokenizer.apply_chat_template([message], add_generation_prompt=True, tokenize=False)
    lines = source.read_text().split("int main(")[0].splitlines()
    function = "\n".join(line for line in lines if not line.startswith("#include")).strip()
    answer = f"```c\n{function}\n```{tokenizer.eos_token}"
    return tokenizer.encode(prompt, add_special_tokens=False), tokenizer.encode(answer, add_special_tokens=False)


examples = [example(source) for source in sorted(Path("corpus", TIER).glob("*.c"))]
optimiser = torch.optim.AdamW(model.parameters(), lr=FIRST_RATE, fused=True)
schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, LAST_RATE / FIRST_RATE, EPOCHS * len(examples))
order = random.Random(SEED)

model.train()
for epoch in range(1, EPOCHS + 1):
    total = 0.0
    for prompt, answer in order.sample(examples, len(examples)):
        with torch.autocast("cpu", dtype=torch.bfloat16):
            logits = model(torch.tensor([prompt + answer[:-1]]), logits_to_keep=len(answer)).logits[0]
        loss = torch.nn.functional.cross_entropy(logits.float(), torch.tensor(answer))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        total += loss.item()
    print(f"epoch {epoch}: mean loss {total / len(examples):.4f}", flush=True)

model.save_pretrained(FOLDER)
tokenizer.save_pretrained(FOLDER)
