import pytest

from floorcert._core.errors import InputError

torch = pytest.importorskip("torch", reason="needs the scoring extra")
transformers = pytest.importorskip("transformers", reason="needs the scoring extra")

from floorcert.reproduction.studies.scoring.generation import Answerer  # noqa: E402

torch.set_num_threads(1)
PROMPTS = ["a b", "c d e f g a b c", "g", "b b d a", "f e", "d c b a g"]
WORDS = ["<end>", "<other-end>", "<user>", "<model>", *"abcdefg"]


def forward_score(answerer, prompt_tokens, answer):
    """The mean log-probability of an answer, from one pass over one unpadded sequence. It must also be the greedy one."""
    tokens = torch.tensor([answer.tokens])
    if answerer.causal:
        inputs, labels = torch.tensor([prompt_tokens + answer.tokens]), [[-100] * len(prompt_tokens) + answer.tokens]
        output = answerer.model(input_ids=inputs, labels=torch.tensor(labels))
        logits = output.logits[:, len(prompt_tokens) - 1 : -1]
    else:
        output = answerer.model(input_ids=torch.tensor([prompt_tokens]), labels=tokens)
        logits = output.logits
    assert logits.argmax(-1).equal(tokens)
    return -output.loss.item()


def test_scores_of_a_sequence_to_sequence_model_match_a_forward_pass(small_model):
    answerer = Answerer(small_model, 12)
    prompts = [
        "Passage: The river Severn rises in Wales. Question: Where does the Severn rise?",
        "Translate into German: The old bridge over the river was closed for the whole of last winter.",
        "Is ice cold?",
    ]
    answers = answerer(prompts)
    assert answers[0].text == "Wales"
    assert len({len(answer.tokens) for answer in answers}) > 1
    for prompt, answer in zip(prompts, answers, strict=True):
        expected = forward_score(answerer, answerer.tokenizer(prompt)["input_ids"], answer)
        assert answer.score == pytest.approx(expected, abs=1e-4)


def causal_model(folder, chat_template=None):
    """A tiny random model with no padding token, two end tokens, and settings that ask for sampling."""
    from tokenizers import Tokenizer, models, pre_tokenizers

    words = Tokenizer(models.WordLevel({word: index for index, word in enumerate(WORDS)}))
    words.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=words, eos_token="<end>")
    tokenizer.chat_template = chat_template
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = transformers.LlamaConfig(vocab_size=len(WORDS), max_position_embeddings=24, initializer_range=0.4, **sizes)
    model = transformers.LlamaForCausalLM(config)
    model.generation_config = transformers.GenerationConfig(do_sample=True, repetition_penalty=5.0, eos_token_id=[0, 1])
    model.save_pretrained(folder)
    return str(folder)


@pytest.mark.parametrize(
    ("template", "wording"),
    [
        (None, "{}"),
        ("<user> {{ messages[0].content }} <model>", "<user> {} <model>"),
        ("{{ messages[0].content }} {{ 'a' if enable_thinking is false and thinking is false else 'b b' }}", "{} a"),
    ],
)
def test_scores_of_a_causal_model_match_a_forward_pass(tmp_path, template, wording):
    answerer = Answerer(causal_model(tmp_path, template), 10)
    answers = answerer(PROMPTS)
    assert len({len(answer.tokens) for answer in answers}) > 1
    for prompt, answer in zip(PROMPTS, answers, strict=True):
        assert min(answer.tokens[:-1], default=2) >= 2
        assert answer.tokens[-1] < 2 or len(answer.tokens) == 10
        expected = forward_score(answerer, [WORDS.index(word) for word in wording.format(prompt).split()], answer)
        assert answer.score == pytest.approx(expected, abs=1e-4)


def test_a_prompt_that_the_model_cannot_hold_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"needs 25 tokens, and .* holds 24"):
        Answerer(causal_model(tmp_path), 10)(["a " * 15])


def test_a_bad_model_or_device_is_named(tmp_path):
    with pytest.raises(InputError, match="could not load the model"):
        Answerer(str(tmp_path), 10)
    with pytest.raises(InputError, match="the device 'gpu' cannot be used"):
        Answerer(str(tmp_path), 10, device="gpu")
