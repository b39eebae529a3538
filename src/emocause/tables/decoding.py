"""Bytes to text."""

import codecs
import io
import re

import chardet

from emocause.errors import EmocauseError

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs")
SAMPLE_BYTES = 200_000

# No codec yields half a surrogate pair, so one can mark bad bytes and fail only their own row.
UNDECODABLE = re.compile("\udcff")
codecs.register_error("emocause.mark", lambda fault: ("\udcff", getattr(fault, "end", 0)))


def decode_stream(stream: io.BufferedReader, name: str, encoding: str | None) -> io.TextIOWrapper:
    """Line endings are kept as they are. Bytes that don't decode match `UNDECODABLE`."""
    if encoding is None:
        sample = stream.peek(SAMPLE_BYTES)
        guess = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
        encoding = guess["encoding"]
    if encoding is None:
        raise EmocauseError("bad_file", f"{name} is not text: save it as UTF-8, or give --encoding")
    try:
        return io.TextIOWrapper(stream, encoding, errors="emocause.mark", newline="")
    except LookupError:
        raise EmocauseError(
            "bad_option", f"unknown encoding {encoding!r}: try utf-8, gb18030, big5 or utf-16"
        ) from None
