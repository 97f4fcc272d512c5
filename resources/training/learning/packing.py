"""Writes the nets' files, with weights rounded so that all of them fit in 16 MB."""

import zlib
from io import BytesIO
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import nn

from training.learning.nets import Pips, Spotter
from training.learning.recogniser import Recogniser

_FINE, _MEDIUM, _COARSE = 28, 12.5, 7.2
"""Steps of rounding to the spread of an output's weights: about seven, six and five bits each."""
_FEWEST = 2000
"""Weights in a layer that is worth rounding."""


def export(net: nn.Module, path: Path) -> None:
    free, plain = {2: "height", 3: "width"} if isinstance(net, Spotter) else {}, BytesIO()
    torch.onnx.export(
        net.eval().to(memory_format=torch.contiguous_format),
        (torch.zeros(1, 12, net.side // 2, net.side // 2),),
        plain,
        input_names=["picture"],
        dynamic_axes={"picture": free},
        dynamo=False,
        opset_version=20,
    )
    model = onnx.load_from_string(plain.getvalue())
    convolutions = _MEDIUM if isinstance(net, Pips) else _FINE
    products = _COARSE if isinstance(net, Recogniser) else _FINE
    pack(model, path, {"Conv": convolutions, "MatMul": products})


def pack(model: onnx.ModelProto, path: Path, steps: dict[str, float]) -> None:
    """The weights become bytes, which OpenCV widens again as it loads them."""
    users = {node.input[1]: node.op_type for node in model.graph.node if len(node.input) > 1}
    for stored in list(model.graph.initializer):
        name, weights = stored.name, onnx.numpy_helper.to_array(stored)
        if users.get(name) not in steps or weights.size < _FEWEST:
            continue
        inputs = tuple(range(1, weights.ndim)) if users[name] == "Conv" else 0
        spread = np.sqrt(np.square(weights).mean(inputs, keepdims=True))
        step = spread / steps[users[name]]
        step = np.maximum(step, np.abs(weights).max(inputs, keepdims=True) / 127) + 1e-20
        rounded = np.rint(weights / step).astype(np.int8)
        stored.CopyFrom(onnx.numpy_helper.from_array(rounded, f"{name}.bytes"))
        model.graph.initializer.append(onnx.numpy_helper.from_array(step, f"{name}.step"))
        make, wide = onnx.helper.make_node, f"{name}.wide"
        model.graph.node.insert(0, make("Mul", [wide, f"{name}.step"], [name]))
        model.graph.node.insert(0, make("Cast", [stored.name], [wide], to=onnx.TensorProto.FLOAT))
    # Gzip's search for repeats finds none here, and only lengthens the codes.
    packer = zlib.compressobj(wbits=31, memLevel=9, strategy=zlib.Z_HUFFMAN_ONLY)
    path.write_bytes(packer.compress(model.SerializeToString()) + packer.flush())
