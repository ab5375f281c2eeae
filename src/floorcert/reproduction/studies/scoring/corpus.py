"""Question-answering corpora: MRQA 2019 (JSON Lines) and SQuAD 1.1 (JSON), gzipped or not."""

import gzip
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

from floorcert._core.errors import InputError
from floorcert._core.reader.source import File

_KINDS: dict[type, str] = {str: "text", list: "a list"}


class Question(NamedTuple):
    qid: str
    text: str
    answers: list[str]


class Passage(NamedTuple):
    text: str
    questions: list[Question]


def _parse(text: bytes, path: Path, line: int | None = None) -> Any:
    """The JSON of one line, or of the whole file."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {line or error.lineno}: not valid JSON ({error.msg})") from None
    except UnicodeDecodeError as error:
        line = line or text.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: not UTF-8. Save the file as UTF-8.") from None


def _field(record: Any, name: str, kind: type, where: str) -> Any:
    if not isinstance(record, dict) or not isinstance(record.get(name), kind):
        raise InputError(f"{where}: expected an object whose {name!r} is {_KINDS[kind]}")
    return record[name]


def _question(record: Any, where: str, labelled: bool) -> Question:
    """MRQA gives a `qid` and answers as text. SQuAD gives an `id` and answers as objects."""
    text = _field(record, "question", str, where)
    answers = [
        answer if isinstance(answer, str) else _field(answer, "text", str, where)
        for answer in (_field(record, "answers", list, where) if labelled else [])
    ]
    if labelled and not answers:
        raise InputError(f"{where}: the question has no gold answer, so its loss is unknown")
    return Question(str(record.get("qid", record.get("id", ""))), text, answers)


def _passage(record: Any, where: str, labelled: bool) -> Passage:
    text, questions = _field(record, "context", str, where), _field(record, "qas", list, where)
    return Passage(text, [_question(one, f"{where}, question {i}", labelled) for i, one in enumerate(questions, 1)])


def _mrqa(file: IO[bytes], path: Path) -> Iterator[tuple[Any, str]]:
    for number, line in enumerate(file, 1):
        if line.strip():
            record = _parse(line, path, number)
            if not (isinstance(record, dict) and record.keys() == {"header"}):
                yield record, f"{path}, line {number}"


def _squad(file: IO[bytes], path: Path) -> Iterator[tuple[Any, str]]:
    for i, article in enumerate(_field(_parse(file.read(), path), "data", list, str(path)), 1):
        for j, record in enumerate(_field(article, "paragraphs", list, f"{path}, article {i}"), 1):
            yield record, f"{path}, article {i}, paragraph {j}"


def read_corpus(path: Path, labelled: bool = True) -> list[Passage]:
    """A file whose name ends in .jsonl or .jsonl.gz is MRQA, and any other is SQuAD. Unless `labelled`, no answer is read."""
    records = _mrqa if path.name.lower().endswith((".jsonl", ".jsonl.gz")) else _squad
    try:
        with File(path).open() as file:
            return [_passage(record, where, labelled) for record, where in records(file, path)]
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(f"{path} is damaged: {error}") from error
