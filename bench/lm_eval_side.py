"""Times lm-eval on PyTorch. Reads a list of workloads on stdin; prints each one's seconds at its best batch size."""

import json
import sys
import time

from lm_eval.api.instance import Instance
from lm_eval.models.huggingface import HFLM

BATCH_SIZES = (1, 4, 16)


def seconds(model: HFLM, items: list[dict]) -> float:
    started = time.perf_counter()
    if "requests" in items[0]:
        pairs = [(each["context"], each["continuation"]) for item in items for each in item["requests"]]
        model.loglikelihood([Instance("loglikelihood", {}, pair, 0) for pair in pairs], disable_tqdm=True)
    else:
        length = items[0]["maxNewTokens"]
        settings = {"until": [], "max_gen_toks": length, "min_new_tokens": length, "do_sample": False}
        asked = [Instance("generate_until", {}, (item["prompt"]["text"], settings), 0) for item in items]
        model.generate_until(asked, disable_tqdm=True)
    return time.perf_counter() - started


workloads = json.load(sys.stdin)
times = []
for size in BATCH_SIZES:
    model = HFLM(sys.argv[1], dtype="float32", device="cpu", batch_size=size)
    seconds(model, workloads[0][:2])
    times.append([seconds(model, items) for items in workloads])
print(json.dumps([min(column) for column in zip(*times)]))
