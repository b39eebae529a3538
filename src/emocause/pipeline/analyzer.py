"""The analyzer: rows in, each to the model for its language, and Documents out."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import starmap, tee
from pathlib import Path
from typing import Any, NamedTuple

from emocause.document import Document, Emotion, Failure, Turn, Verdict
from emocause.errors import EmocauseError
from emocause.pipeline.checking import as_texts, lay_out
from emocause.pipeline.folder import DEFAULT_MODEL, is_bundled
from emocause.pipeline.graph import CPU, check_device
from emocause.pipeline.in_hand import ROWS_IN_HAND, in_groups
from emocause.pipeline.intake import Intake
from emocause.pipeline.model import WINDOWS_SORTED, Model, load_models
from emocause.pipeline.speakers import Speakers
from emocause.rows import Row
from emocause.text.clauses import Offsets
from emocause.text.ignore import Ignorer, as_patterns
from emocause.text.language import NAMES, is_stray, language_of
from emocause.text.readable import Readable, readable
from emocause.text.reading import BOTH
from emocause.text.spans import carry
from emocause.text.tokens import Clause
from emocause.text.turns import spoken

MAX_CHARACTERS = 1_000_000


class _Prepared(NamedTuple):
    """`clauses` index `copy`. The model for `language` is to read them, if there is one."""

    document: Document
    copy: Readable
    clauses: Sequence[Offsets] = ()
    language: str | None = None


class _Settings(NamedTuple):
    """The arguments of `load`."""

    model: str
    language: str | None
    threshold: float | None
    context: bool
    threads: int | None
    ignore: tuple[str, ...]
    device: str = CPU


class Analyzer:
    """Finds emotions and their causes. Get one from `emocause.load`."""

    def __init__(
        self,
        models: Mapping[str, Callable[[], Model]],
        *,
        context: bool = True,
        check_language: bool = True,
        ignore: str | Iterable[str] | None = None,
        settings: _Settings | None = None,
    ) -> None:
        self._settings = settings
        self._models = models
        self._usual = next(iter(models))
        self._context = context
        self._check_language = check_language
        self._blank_ignored = Ignorer(ignore)

    def __call__(
        self, text: Row, *, transcript: bool = False, speakers: str | Iterable[str] | None = None
    ) -> Document:
        """Analyse one text or conversation. Raises where `pipe` would yield a failed document."""
        (given,) = Intake(transcript=transcript).read([text])
        failed = given.error and given.error.code == "bad_row"
        (document,) = self.pipe([given], speakers=None if failed else speakers)
        if document.error:
            raise EmocauseError(document.error.code, document.error.message)
        return document

    def __reduce__(self) -> tuple[Any, ...]:
        if self._settings is None:
            raise TypeError("only an Analyzer from emocause.load can be pickled")
        manifest = self._models[self._usual]().manifest.model_dump_json()
        return _unpickle, (tuple(self._settings), manifest)

    def pipe(
        self,
        rows: Iterable[Row],
        *,
        column: str | None = None,
        batch_size: int = ROWS_IN_HAND,
        transcript: bool = False,
        conversation_column: str | None = None,
        speaker_column: str | None = None,
        speakers: str | Iterable[str] | None = None,
    ) -> Iterator[Document]:
        """Analyse texts, conversations, mappings, Documents or a DataFrame, lazily and in order.

        At most `batch_size` rows are read ahead, and a text that repeats among them is analysed
        once. A row that fails comes out with its `error`.

        Args:
            column: where a mapping or a DataFrame has its text or turns. By default that is
                "text", "turns" or "messages".
            transcript: read each text as turns, each after a name such as "Agent:".
            conversation_column: each row is one message, and this says of which conversation.
                All the rows are then read first.
            speaker_column: each row is one message, and this says whose.
            speakers: report only their emotions. One who never speaks is refused: at once for a
                list or a DataFrame, and otherwise after the last row.
        """
        if batch_size < 1:
            raise EmocauseError("bad_option", f"batch_size must be 1 or more, not {batch_size}")
        intake = Intake(
            column=column,
            transcript=transcript,
            conversation_column=conversation_column,
            speaker_column=speaker_column,
        )
        documents, wanted = intake.read(rows), Speakers(speakers)
        if wanted and isinstance(rows, Collection):
            documents, ahead = tee(documents)
            wanted.require(ahead)
        groups = in_groups(wanted.requiring(documents), batch_size)
        return (wanted.keep(done) for group in groups for done in self._analyse(group))

    def in_steps(self, document: Document) -> Iterator[Document | None]:
        """Not public: the service's. None after each window, to let others go, then the result."""
        prepared, emotions = self._prepare(document), []
        yield None
        for _, found in self._find([prepared], windows_at_once=1):
            emotions += found
            yield None
        yield replace(prepared.document, emotions=tuple(emotions))

    def check(
        self,
        *,
        emotion: str,
        causes: Sequence[str],
        before: Sequence[str] = (),
        after: Sequence[str] = (),
    ) -> Verdict:
        """Judge whether `causes` explain `emotion`, given the text `before` and `after` them.

        The verdict's spans index those texts in the order before, causes, emotion, after, joined
        by line breaks.
        """
        parts = as_texts(emotion, causes, before, after)
        copies = {piece: self._copy(piece) for part in parts.values() for piece in part}
        language = self._language("\n".join(copy.text for copy in copies.values()))
        if isinstance(language, Failure):
            raise EmocauseError(language.code, language.message)
        model = self._models[language or self._usual]()
        reader = model.read_windows

        def read_clauses(piece: str) -> list[Clause]:
            copy = copies[piece]
            clauses = []
            for clause in reader.clauses(copy.text, reader.split(copy.text)):
                start, end = copy.to_original(clause.start, clause.end)
                clauses.append(replace(clause, start=start, end=end))
            return clauses

        return model.get_judge()([lay_out(read_clauses, parts)])[0]

    def _copy(self, text: str, turns: Sequence[Turn] | None = None) -> Readable:
        return readable(self._blank_ignored(text), turns)

    def _language(self, text: str) -> str | Failure | None:
        """The language to read a copy in. None where it has nothing to read."""
        if not self._check_language:
            return self._usual
        language = language_of(text)
        if language is None or language in self._models:
            return language
        if len(self._models) == 1 and is_stray(text):
            return self._usual
        names = " or ".join(NAMES.get(code, code) for code in self._models)
        return Failure(
            code="unsupported_language",
            message=f"the text is not {names}, and this model reads nothing else: "
            f"set language to {' or '.join(self._models)} to have it read anyway",
        )

    def _prepare(self, document: Document) -> _Prepared:
        error = document.error if document.error and document.error.code == "bad_row" else None
        refusal = error or _too_long(document.text)
        copy = self._copy("") if refusal else self._copy(document.text, document.turns)
        language = refusal or self._language(copy.text)
        if isinstance(language, Failure):
            place = f"{document.source}: " if document.source and not error else ""
            error = replace(language, message=place + language.message)
            name = self._models[self._usual]().manifest.name
            failed = replace(
                document, language=None, clauses=(), emotions=(), model=name, error=error
            )
            return _Prepared(failed, copy)
        model = self._models[language or self._usual]()
        clauses = model.read_windows.split(copy.text, copy.turns)
        as_given = copy.is_just(document.text)
        prepared = replace(
            document,
            language=model.read_windows.language,
            clauses=tuple(clauses if as_given else starmap(copy.to_original, clauses)),
            emotions=(),
            model=model.manifest.name,
            error=None,
        )
        if model.manifest.language == BOTH:
            # It knows emoji, so a text needs no words.
            language = model.read_windows.language
        return _Prepared(prepared, copy, clauses, language)

    def _analyse(self, group: Sequence[Document]) -> Iterator[Document]:
        distinct: list[_Prepared] = []
        place_of: dict[object, int] = {}
        places = []
        for document in group:
            wording = document.text, tuple(document.turns or ()), document.error
            if (place := place_of.get(wording)) is None:
                place = len(distinct)
                distinct.append(self._prepare(document))
                if not distinct[place].document.error:  # a failure names its own row
                    place_of[wording] = place
            places.append(place)
        found: list[list[Emotion]] = [[] for _ in distinct]
        for place, emotions in self._find(distinct, WINDOWS_SORTED):
            found[place] += emotions
        for document, place in zip(group, places, strict=True):
            yield replace(
                distinct[place].document,
                id=document.id,
                fields=document.fields,
                source=document.source,
                turns=document.turns,
                emotions=tuple(found[place]),
            )

    def _find(
        self, group: Sequence[_Prepared], windows_at_once: int
    ) -> Iterator[tuple[int, list[Emotion]]]:
        """For each window: its document's index, and its emotions on the untouched text."""
        for language in {each.language for each in group if each.language}:
            model = self._models[language]()
            windows = (
                (index, each.copy.text, window)
                for index, each in enumerate(group)
                if each.language == language and each.clauses
                for window in model.read_windows(each.copy.text, each.clauses, each.copy.turns)
            )
            for index, found in model.find(windows, self._context, windows_at_once):
                document, copy, *_ = group[index]
                if not copy.is_just(document.text):
                    carried = (carry(e, document.text, copy.to_original) for e in found)
                    found = [emotion for emotion in carried if emotion]
                yield index, [spoken(emotion, document.turns) for emotion in found]


def load(
    model: str | os.PathLike[str] = DEFAULT_MODEL,
    *,
    language: str | None = None,
    threshold: float | None = None,
    context: bool = True,
    threads: int | None = None,
    ignore: str | Iterable[str] | None = None,
    device: str = CPU,
) -> Analyzer:
    """Load "base", "fast", "accurate" or a model folder.

    "accurate" needs its extra, and downloads BERT on first use. It leaves English to "base".

    Args:
        language: "zh" or "en" reads every text as that. By default each text's own is found,
            and one that the model doesn't cover gets an error.
        threshold: the lowest emotion score to report. By default, the model's own.
        context: False leaves each emotion's `context` empty, which is quicker.
        threads: how many the network may use. By default, one for each core.
        ignore: regular expressions whose matches are left out of the analysis. Offsets still
            index the whole text.
        device: "cpu", or "cuda" or "cuda:1" for an NVIDIA GPU, which needs onnxruntime-gpu.
    """
    if threshold is not None and not 0 <= threshold <= 1:
        raise EmocauseError("bad_option", f"threshold must be from 0 to 1, not {threshold}")
    if threads is not None and threads < 1:
        raise EmocauseError("bad_option", f"threads must be 1 or more, not {threads}")
    device = check_device(device)

    models = as_loaded(load_models(model, threshold, threads, device))
    if model == "accurate":
        # It loads only if English turns up.
        models["en"] = cache(lambda: load_models(DEFAULT_MODEL, threshold, threads, device)["en"])
    if language not in (None, *models):
        raise EmocauseError(
            "bad_option", f"language is {' or '.join(models)} for this model, not {language!r}"
        )
    chosen = {language: models[language]} if language else models
    # Another process may have another working folder.
    name = os.fspath(model if is_bundled(model) else Path(model).absolute())
    settings = _Settings(name, language, threshold, context, threads, as_patterns(ignore), device)
    return Analyzer(
        chosen,
        context=context,
        check_language=language is None,
        ignore=settings.ignore,
        settings=settings,
    )


def _unpickle(settings: tuple[Any, ...], manifest: str) -> Analyzer:
    return _load_once(_Settings(*settings), manifest, os.getpid())


@lru_cache(maxsize=2)
def _load_once(settings: _Settings, manifest: str, process: int) -> Analyzer:
    """A pool sends the analyzer with every task. A retrained folder or a fork must load anew."""
    return load(**settings._asdict())


def as_loaded(models: Mapping[str, Model]) -> dict[str, Callable[[], Model]]:
    return {code: partial(models.__getitem__, code) for code in models}


def _too_long(text: str) -> Failure | None:
    if len(text) <= MAX_CHARACTERS:
        return None
    return Failure(
        code="too_long",
        message=f"the text has {len(text):,} characters and the limit is "
        f"{MAX_CHARACTERS:,}: split it into several documents",
    )
