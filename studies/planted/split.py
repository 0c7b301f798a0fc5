"""Deals the 45 items of T1 and T3 into this study's two tiers, at random. Run it once, in this folder."""

import random
import shutil
from pathlib import Path

SEED = 0
PLANTED = 22

sources = sorted(Path("../../corpus").glob("T[13]/*.c"))
planted = set(random.Random(SEED).sample(sources, PLANTED))

for tier in ("planted", "held-out"):
    folder = Path("corpus", tier)
    (folder / "decompiled").mkdir(parents=True)
    synonyms = []
    for source in (it for it in sources if (it in planted) == (tier == "planted")):
        shutil.copy(source, folder)
        for name in (f"{source.stem}.json", f"{source.stem}.O0.c"):
            shutil.copy(source.parent / "decompiled" / name, folder / "decompiled")
        lines = (source.parent / "synonyms.yaml").read_text().splitlines(keepends=True)
        synonyms += [line for line in lines if line.startswith(f"  {source.stem}:")]
    (folder / "synonyms.yaml").write_text("format: 1\nitems:\n" + "".join(synonyms))
