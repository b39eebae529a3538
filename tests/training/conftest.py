import pytest
import torch
from stories import TOKENIZER
from transformers import BertConfig, BertModel, BertTokenizer

from emocause.pipeline.folder import Pretrained


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    """A random BERT, whose ids are not the tokenizer's."""
    folder = tmp_path_factory.mktemp("bert")
    tokens = ["[PAD]", "[MASK]", *sorted(TOKENIZER.get_vocab(), reverse=True)]
    (folder / "vocab.txt").write_text("\n".join(tokens), "utf-8")
    BertTokenizer.from_pretrained(folder).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 16, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(tokens), num_hidden_layers=3, **sizes)).save_pretrained(
        folder
    )
    return Pretrained(model=str(folder), revision="main", layers=(1, 2))
