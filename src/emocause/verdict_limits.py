"""Where a verdict's numbers start to mean something, for the pipeline and for every page."""

HOLDS = 0.5
"""The least `causal` for which a pair holds."""

NEEDS_CONTEXT = 0.5
"""The least `conditional` for which a pair is marked as needing its context."""

SETTLED = 0.8
"""From this P(y^o), the context isn't read: under PAM, none could bring P(y) below 0.64."""

SUPPORTS = 0.01
"""The least effect, for or against the pair, for which a context clause is shown."""
