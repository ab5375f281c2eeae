import gzip
import json
import sys
from types import SimpleNamespace

import pytest

from floorcert._core.errors import InputError
from floorcert.reproduction.engine.streams import Run
from floorcert.reproduction.studies.scoring import answers as scoring
from floorcert.reproduction.studies.scoring import questions
from floorcert.reproduction.studies.scoring.corpus import Passage, Question, read_corpus
from floorcert.reproduction.studies.scoring.grading import token_f1, write_pool

RUN = Run("replay", 1)
PROMPT = {"template": "{passage}|{question}", "passage_characters": 6000}
HEADER = '{"header": {"dataset": "toy", "split": "dev"}}\n'
LINE = '{"context": "Rome is old.", "qas": [{"qid": "a", "question": "What is old?", "answers": ["Rome"]}]}\n'


def test_both_formats_give_the_same_passages(tmp_path):
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(f"\ufeff{HEADER}\n{LINE}".replace("\n", "\r\n").encode()))
    qas = [{"id": "a", "question": "What is old?", "answers": [{"text": "Rome", "answer_start": 0}]}]
    (tmp_path / "a.json").write_text(json.dumps({"data": [{"paragraphs": [{"context": "Rome is old.", "qas": qas}]}]}))
    expected = [Passage("Rome is old.", [Question("a", "What is old?", ["Rome"])])]
    assert read_corpus(tmp_path / "a.jsonl.gz") == read_corpus(tmp_path / "a.json") == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (LINE[:30], ": not valid JSON"),
        ("[1]", ": expected an object whose 'context' is text"),
        (LINE.replace('"qas"', '"questions"'), ": expected an object whose 'qas' is a list"),
        (LINE.replace('"What is old?"', "7"), ", question 1: expected an object whose 'question' is text"),
        (LINE.replace('["Rome"]', "[]"), ", question 1: the question has no gold answer"),
        (LINE.replace("Rome", "Köln"), ": not UTF-8"),
    ],
)
def test_a_malformed_line_names_the_file_and_the_line(tmp_path, line, cause):
    (tmp_path / "bad.jsonl").write_text(HEADER + LINE + line, encoding="latin-1")
    with pytest.raises(InputError, match=f"bad.jsonl, line 3{cause}"):
        read_corpus(tmp_path / "bad.jsonl")


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (b'{"data": [\n{"paragraphs": [}\n]}', "bad.json, line 2: not valid JSON"),
        (b'{"data": [{"paragraphs": [{"qas": []}]}]}', "bad.json, article 1, paragraph 1: expected"),
        (gzip.compress(LINE.encode(), mtime=0)[:-9], "bad.json is damaged"),
    ],
)
def test_a_malformed_squad_file_names_the_place(tmp_path, contents, message):
    (tmp_path / "bad.json").write_bytes(contents)
    with pytest.raises(InputError, match=message):
        read_corpus(tmp_path / "bad.json")


@pytest.fixture
def corpus(tmp_path):
    """Passages of 1 to 60 characters, with two questions each."""
    qas = [{"qid": "q", "question": text, "answers": ["x"]} for text in ("one", "{passage}")]
    path = tmp_path / "corpus.jsonl"
    path.write_text("".join(json.dumps({"context": "x" * length, "qas": qas}) + "\n" for length in range(1, 61)))
    return path


def test_disjoint_parts_share_no_passage(corpus):
    def lengths(pool, part):
        drawn = questions.draw(pool, {"characters": [11, 51], "part": part}, PROMPT, RUN, corpus)
        return {row["prompt"].index("|") for row in drawn}

    first, second = lengths("target", [0, 0.5]), lengths("evaluation", [0.5, 1])
    assert min(len(first), len(second)) > 10
    assert sorted([*first, *second]) == list(range(11, 51))


def test_a_prompt_cuts_its_passage_and_keeps_braces_as_text(corpus):
    drawn = questions.draw("source", {"characters": [60, 61]}, PROMPT | {"passage_characters": 3}, RUN, corpus)
    assert {row["prompt"] for row in drawn} == {"xxx|one", "xxx|{passage}"}


def test_the_target_pool_has_no_answers(corpus):
    drawn = questions.draw("target", {"size": 3}, PROMPT, RUN, corpus)
    assert [row["answers"] for row in drawn] == [[], [], []]
    assert list(write_pool(drawn, [[(index, "x", -1.0) for index in range(3)]], 0.5)) == ["qid", "answer", "score"]


def test_a_corpus_that_is_too_small_is_refused(corpus):
    with pytest.raises(InputError, match="has 120 questions for the source pool, which needs 121"):
        questions.draw("source", {"size": 121}, PROMPT, RUN, corpus)


@pytest.mark.parametrize(
    ("answer", "gold", "f1"),
    [
        ("The  Eiffel Tower!", "eiffel tower", 1),
        ("in New York City", "York", 0.4),
        ("very very old", "very old", 0.8),
        ("theatre", "atre", 0),
        ("", "Rome", 0),
        ("a", "the", 0),
    ],
)
def test_token_f1(answer, gold, f1):
    assert token_f1(answer, gold) == pytest.approx(f1)


def test_the_loss_is_from_the_best_gold_answer_and_formulas_stay_text():
    asked = [{"qid": "a", "answers": ["no", "old"]}, {"qid": "b", "answers": ["old"]}]
    pool = write_pool(asked, [[(1, "=very very very old", -2.0)], [(0, "very very old", -1.0)]], 0.5)
    assert pool.to_numpy().tolist() == [["a", "very very old", -1, 0.5, 0], ["b", "'=very very very old", -2, 0.4, 1]]


class Toy:
    """Stands in for a model. Its scores depend on the batch, and it stops working after `lives` batches."""

    def __init__(self):
        self.batches, self.lives = 0, 100

    def __call__(self, prompts):
        if self.batches == self.lives:
            raise InterruptedError
        self.batches += 1
        return [SimpleNamespace(text=prompt.upper(), score=-len("".join(prompts))) for prompt in prompts]


@pytest.fixture
def toy(monkeypatch):
    toy = Toy()
    monkeypatch.setattr(scoring, "_answerer", lambda model: toy)
    return toy


def answer(kept, shard=1, shards=1, name="toy"):
    asked = [{"prompt": "x" * (7 * index % 10 + 1)} for index in range(10)]
    return scoring.answer_shard(asked, "source", str(shard), str(shards), {"name": name}, 3, str(kept))


def test_a_shard_resumes_where_it_stopped(toy, tmp_path, capsys):
    toy.lives = 3
    with pytest.raises(InterruptedError):
        answer(tmp_path / "stopped")
    toy.lives = 4
    resumed = answer(tmp_path / "stopped")
    assert "shard 1 of 1: 10 of 10 questions answered" in capsys.readouterr().out
    toy.lives = 100
    assert resumed == answer(tmp_path / "unbroken")


def test_answers_do_not_depend_on_the_number_of_shards(toy, tmp_path):
    pieces = [row for shard in (1, 2, 3) for row in answer(tmp_path / "three", shard, 3)]
    assert sorted(pieces) == sorted(answer(tmp_path / "one"))


def test_another_model_or_new_weights_are_scored_afresh(toy, tmp_path):
    (model := tmp_path / "model").mkdir()
    answer(tmp_path / "kept")
    answer(tmp_path / "kept", name=str(model))
    (model / "weights").write_text("new")
    answer(tmp_path / "kept", name=str(model))
    assert toy.batches == 12


def test_without_the_extra_the_error_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.delitem(sys.modules, "floorcert.reproduction.studies.scoring.generation", raising=False)
    with pytest.raises(InputError, match=r"needs torch.*\[scoring\]"):
        answer(tmp_path)
