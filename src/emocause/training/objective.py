"""What one stage minimises on one batch."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from emocause.networks.mgsag import Mgsag
from emocause.pipeline.arrays import TokenReader, collate
from emocause.pipeline.folder import Manifest
from emocause.pipeline.torch_scorer import run_network
from emocause.training import losses
from emocause.training.distillation import Teacher
from emocause.training.examples import Example
from emocause.training.recipe import Stage


class Step(NamedTuple):
    """`lesson` indexes the stage's lessons, where the examples have a teacher's answers."""

    examples: list[Example]
    lesson: int | None = None


class Objective(nn.Module):
    """Beside the network it trains a hint for each teacher: a guess at its clause vectors."""

    def __init__(
        self,
        stage: Stage,
        network: Mgsag,
        manifest: Manifest,
        read_tokens: TokenReader,
        teachers: Sequence[Teacher],
    ) -> None:
        super().__init__()
        self.stage, self.network, self.read_tokens = stage, network, read_tokens
        self.same_polarity = manifest.same_polarity()
        self.hints = nn.ModuleList(
            nn.Linear(network.shape.width, teacher.width, bias=False) for teacher in teachers
        )
        # A random guess would pull a trained network at random.
        for weight in self.hints.parameters():
            nn.init.zeros_(weight)

    def forward(self, step: Step) -> Tensor:
        examples, lesson = step
        batch = collate([example.window for example in examples])
        logits = run_network(self.network, batch, self.read_tokens)
        total = losses.extraction_loss(logits, examples)
        total += self.stage.polarity * losses.polarity_loss(logits, examples, self.same_polarity)
        if self.network.shape.experiencer_hidden:
            total += losses.experiencer_loss(logits, examples)
        if lesson is not None:
            answers = [example.answers for example in examples if example.answers]
            guessed = self.hints[lesson](logits.tokens.clause_vectors)
            total += self.stage.lessons[lesson].hint * losses.hint_loss(guessed, answers)
            total += losses.imitation_loss(logits, answers, torch.from_numpy(batch.token_clauses))
        return total / len(examples)
