"""Greedy answers from a Hugging Face model, each with the mean log-probability of its tokens. Needs the `scoring` extra."""

from typing import Any, NamedTuple

import torch
import transformers
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer, GenerationConfig

from floorcert._core.errors import InputError

# Thinking would spend the tokens that are meant for the answer. Chat templates know the switch by either name.
_NO_THINKING = {"enable_thinking": False, "thinking": False}


class Answer(NamedTuple):
    """`tokens` are those generated, up to and including the one that ends the answer. `score` is their mean."""

    text: str
    score: float
    tokens: list[int]


class Answerer:
    """A causal or sequence-to-sequence model, by its name on the hub or its folder. Code that comes with it is never run."""

    def __init__(
        self, name: str, max_new_tokens: int, revision: str = "main", device: str = "auto", dtype: str = "auto"
    ) -> None:
        transformers.logging.disable_progress_bar()
        self.name, self.max_new_tokens = name, max_new_tokens
        if device == "auto":
            device = "cuda" if torch.cuda.is_available() else "cpu"
        options: dict[str, Any] = {"revision": revision, "trust_remote_code": False}
        try:
            torch.empty(0, device=device)
        except (RuntimeError, AssertionError) as error:
            raise InputError(f"the device {device!r} cannot be used: {error}") from error
        try:
            self.causal = not AutoConfig.from_pretrained(name, **options).is_encoder_decoder
            kind = AutoModelForCausalLM if self.causal else AutoModelForSeq2SeqLM
            self.model: Any = kind.from_pretrained(name, dtype=dtype, **options)
            self.tokenizer: Any = AutoTokenizer.from_pretrained(name, **options)
        except (OSError, ValueError) as error:
            raise InputError(f"could not load the model {name!r}: {error}") from error
        self.model.to(device)
        self.tokenizer.padding_side = "left" if self.causal else "right"
        self.tokenizer.pad_token = self.tokenizer.pad_token or self.tokenizer.eos_token
        # A model's own settings may sample or penalise repeats, so only its special tokens are kept.
        own = self.model.generation_config
        self.ends = torch.tensor(self.tokenizer.eos_token_id if own.eos_token_id is None else own.eos_token_id)
        self.model.generation_config = GenerationConfig(
            do_sample=False,
            max_new_tokens=max_new_tokens,
            bos_token_id=own.bos_token_id,
            eos_token_id=self.ends.tolist(),
            pad_token_id=self.tokenizer.pad_token_id,
            decoder_start_token_id=own.decoder_start_token_id,
            output_logits=True,
            return_dict_in_generate=True,
        )

    def _encode(self, prompts: list[str]) -> Any:
        options = {"padding": True, "return_tensors": "pt"}
        if self.tokenizer.chat_template:
            chats = [[{"role": "user", "content": prompt}] for prompt in prompts]
            batch = self.tokenizer.apply_chat_template(
                chats, add_generation_prompt=True, return_dict=True, **_NO_THINKING, **options
            )
        else:
            batch = self.tokenizer(prompts, return_token_type_ids=False, **options)
        needed = batch["input_ids"].shape[1] + self.causal * self.max_new_tokens
        limit = getattr(self.model.config, "max_position_embeddings", None)
        if limit and needed > limit:
            raise InputError(
                f"a question needs {needed:,} tokens, and {self.name} holds {limit:,}. Lower scoring.prompt.passage_characters."
            )
        return batch.to(self.model.device)

    def __call__(self, prompts: list[str]) -> list[Answer]:
        try:
            output = self.model.generate(**self._encode(prompts))
        except torch.OutOfMemoryError as error:
            raise InputError(f"{self.model.device} ran out of memory. Lower scoring.batch_size.") from error
        tokens = output.sequences[:, -len(output.logits) :]
        steps = zip(output.logits, tokens.T, strict=True)
        chosen = torch.cat([logits.log_softmax(-1).gather(1, step[:, None]) for logits, step in steps], dim=1)
        ends = torch.isin(tokens.cpu(), self.ends)
        lengths = (ends.cumsum(1) == 0).sum(1) + ends.any(1)
        return [
            Answer(
                self.tokenizer.decode(row[:length], skip_special_tokens=True).strip(),
                log_probabilities[:length].double().mean().item(),
                row[:length].tolist(),
            )
            for row, log_probabilities, length in zip(tokens.cpu(), chosen.cpu(), lengths, strict=True)
        ]
