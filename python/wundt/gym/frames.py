"""An environment's own pictures, for viewers."""

import base64
import struct
import sys
import zlib
from typing import Any

import numpy as np

#: In pixels. Each frame is saved with its step.
LONGEST_SIDE = 320


def frame_of(env: Any) -> str | None:
    """Nothing, and a warning, if it cannot draw: a missing picture is no reason to end a run."""
    try:
        return png(np.asarray(env.render(), dtype=np.uint8))
    except Exception as error:
        print(f"warning: there will be no frames, since the environment cannot render: {error}", file=sys.stderr)
        return None


def png(frame: Any) -> str:
    """Rows of RGB pixels, as a data URL."""
    stride = -(-max(frame.shape[:2]) // LONGEST_SIDE)
    height, width = frame.shape[0] // stride, frame.shape[1] // stride
    # The mean of each block, so that a thin line is not lost.
    blocks = [frame[y::stride, x::stride, :3][:height, :width] for y, x in np.ndindex(stride, stride)]
    pixels = np.mean(blocks, axis=0).astype(np.uint8)
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0),
        # Each row starts with its filter, which is none.
        b"IDAT": zlib.compress(np.pad(pixels.reshape(height, -1), ((0, 0), (1, 0))).tobytes()),
        b"IEND": b"",
    }
    image = b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
    return "data:image/png;base64," + base64.b64encode(image).decode()
