"""Write the 8-bit graphs of `base` and the judge again. No weight changes."""

from emocause.pipeline.folder import SHIPPED
from emocause.pipeline.graph import PRODUCT_GRAPH
from emocause.training.eight_bits import lone_product
from emocause.training.export import add_eight_bits

if __name__ == "__main__":
    PRODUCT_GRAPH.write_bytes(lone_product())
    for name in ("base", "judge"):
        add_eight_bits(SHIPPED / name)
