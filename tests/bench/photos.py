"""The time and memory that a 48-megapixel JPEG takes."""

import io
import re
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter

from PIL import Image

from journal import images


def peak_megabytes():
    return int(re.search(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1000


def prepare(content):
    before, start = peak_megabytes(), perf_counter()
    images.prepare(io.BytesIO(content))
    return f"{(perf_counter() - start) * 1000:.0f} ms, {peak_megabytes() - before:.0f} MB"


def measure():
    photo = Image.merge("RGB", [Image.effect_noise((2000, 1500), 40)] * 3).resize((8000, 6000))
    for kind, progressive in (("", False), ("progressive ", True)):
        encoded = io.BytesIO()
        photo.save(encoded, "JPEG", quality=90, progressive=progressive)
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh_process:
            yield (
                f"A 48-megapixel {kind}JPEG",
                fresh_process.submit(prepare, encoded.getvalue()).result(),
            )
