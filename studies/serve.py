"""Serves a Hugging Face chat model on a processor, with greedy decoding, through OpenAI's chat API on loopback.

    python3 serve.py <model> <port>

It is made to be quick without a GPU: all calls in flight share each pass over
the weights, each attends to its own tokens only, and the start of a prompt that was seen before is not computed again.
"""

import json
import os
import queue
import sys
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import torch
from transformers import AttentionInterface, AutoModelForCausalLM, AutoTokenizer

NAME, PORT = sys.argv[1], int(sys.argv[2])
REMEMBERED_PROMPTS = 40


class Call:
    def __init__(self, prompt: list[int], max_tokens: int):
        self.tokens, self.prompt_length, self.limit = prompt, len(prompt), len(prompt) + max_tokens
        self.cached = 0  # how many of the tokens have their keys and values in the cache
        self.cache = None
        self.done = threading.Event()


def attend(module, query, key, value, _mask, scaling, calls, **_):
    """Attention for one row that holds the new tokens of several calls, one call after another."""
    outputs, start = [], 0
    for call in calls:
        old, total = call.cached, len(call.tokens)
        new = slice(start, start + total - old)
        keys, values = call.cache[module.layer_idx, :, None, :, :total]
        keys[:, :, old:], values[:, :, old:] = key[:, :, new], value[:, :, new]
        own = query[:, :, new]
        if total - old == 1:
            # The heads that share their keys can pass for several tokens of one head.
            grouped = own.reshape(1, keys.shape[1], -1, own.shape[3])
            outputs.append(sdpa(grouped, keys, values, scale=scaling).reshape(own.shape))
        else:
            causal = torch.ones(total - old, total, dtype=torch.bool).tril(old)
            outputs.append(sdpa(own, keys, values, causal, scale=scaling, enable_gqa=True))
        start = new.stop
    return torch.cat(outputs, 2).transpose(1, 2), None


sdpa = torch.nn.functional.scaled_dot_product_attention
AttentionInterface.register("by_call", attend)
tokenizer = AutoTokenizer.from_pretrained(NAME)
model = AutoModelForCausalLM.from_pretrained(NAME, dtype=torch.bfloat16, attn_implementation="by_call").eval()
waiting: queue.Queue[Call] = queue.Queue()
earlier: deque[Call] = deque(maxlen=REMEMBERED_PROMPTS)


def step(calls: list[Call]) -> None:
    """Gives each call its next token."""
    tokens = [token for call in calls for token in call.tokens[call.cached :]]
    positions = [at for call in calls for at in range(call.cached, len(call.tokens))]
    last = torch.tensor([len(call.tokens) - call.cached for call in calls]).cumsum(0) - 1
    inputs = {"input_ids": torch.tensor([tokens]), "position_ids": torch.tensor([positions])}
    logits = model(**inputs, use_cache=False, logits_to_keep=last, calls=calls).logits[0]
    for call, token in zip(calls, logits.argmax(-1).tolist()):
        call.cached = len(call.tokens)
        call.tokens.append(token)
        if token == tokenizer.eos_token_id or len(call.tokens) >= call.limit:
            call.done.set()


def begin(call: Call) -> Call:
    """Makes a call's cache, and fills it as far as an earlier prompt began alike."""
    config = model.config
    width = config.hidden_size // config.num_attention_heads
    shape = (config.num_hidden_layers, 2, config.num_key_value_heads, call.limit, width)
    call.cache = torch.empty(shape, dtype=torch.bfloat16)
    for other in earlier:
        shared = len(os.path.commonprefix([call.tokens[:-1], other.tokens[: other.cached]]))
        if shared > call.cached:
            call.cache[..., :shared, :] = other.cache[..., :shared, :]
            call.cached = shared
    earlier.append(call)
    return call


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if request.get("temperature"):
            return self.send_error(400, "This server only decodes greedily. Set temperature to 0.")
        text = tokenizer.apply_chat_template(request["messages"], add_generation_prompt=True, tokenize=False)
        max_tokens = request.get("max_tokens") or request["max_completion_tokens"]
        call = Call(tokenizer.encode(text, add_special_tokens=False), max_tokens)
        waiting.put(call)
        call.done.wait()
        reply = call.tokens[call.prompt_length :]
        message = {"role": "assistant", "content": tokenizer.decode(reply, skip_special_tokens=True)}
        reason = "stop" if reply[-1] == tokenizer.eos_token_id else "length"
        usage = {"prompt_tokens": call.prompt_length, "completion_tokens": len(reply)}
        choices = [{"index": 0, "message": message, "finish_reason": reason}]
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"model": NAME, "choices": choices, "usage": usage}).encode())


ThreadingHTTPServer.request_queue_size = 256
server = ThreadingHTTPServer(("127.0.0.1", PORT), Handler)
threading.Thread(target=server.serve_forever, daemon=True).start()
print(f"Serving {NAME} at http://127.0.0.1:{PORT}/v1", flush=True)

with torch.inference_mode():
    active: list[Call] = []
    while True:
        # One new call joins each step, so that it can reuse the prompt of the one before.
        if not active or not waiting.empty():
            active.append(begin(waiting.get()))
        step(active)
        active = [call for call in active if not call.done.is_set()]
