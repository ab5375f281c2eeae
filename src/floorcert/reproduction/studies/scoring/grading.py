"""Grading answers by token F1, as SQuAD does (Rajpurkar et al., 2016), and writing the pool."""

import re
import string
from collections import Counter
from itertools import chain
from typing import Any

import pandas as pd

from floorcert._core.writer import spreadsheet_text
from floorcert.reproduction.studies.real.pools import BLOCK

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)


def words(text: str) -> Counter[str]:
    """A text's words, in lower case, without punctuation or articles."""
    return Counter(re.sub(r"\b(an?|the)\b", " ", text.lower().translate(_NO_PUNCTUATION)).split())


def token_f1(answer: str, gold: str) -> float:
    given, wanted = words(answer), words(gold)
    return 2 * (given & wanted).total() / max(given.total() + wanted.total(), 1)


def write_pool(questions: list[dict[str, Any]], shards: list[list[Any]], least_f1: float) -> pd.DataFrame:
    """A row for each question. Those with gold answers get their best F1, and a loss of 1 if it is below `least_f1`."""
    rows = []
    for question, (_, answer, score) in zip(questions, sorted(chain(*shards)), strict=True):
        row = {"qid": spreadsheet_text(question["qid"]), "answer": spreadsheet_text(answer), "score": score}
        if question.get("block"):
            row[BLOCK] = question["block"]
        if question["answers"]:
            f1 = max(token_f1(answer, gold) for gold in question["answers"])
            row |= {"f1": f1, "loss": int(f1 < least_f1)}
        rows.append(row)
    return pd.DataFrame(rows)
