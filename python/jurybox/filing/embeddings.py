"""Sentence embeddings, through ONNX Runtime, with a cache so that a nightly run embeds only what is new."""

import contextlib
import hashlib
import importlib.util
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jurybox.engine.project import Progress
from jurybox.errors import InputError
from jurybox.files import cache_folder, sha256
from jurybox.filing.model_settings import SETTINGS_FILES, read_settings

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# Another repository with the same weights as ONNX, which fewer mirrors leave out. It lacks the settings.
_EXPORTS = {"sentence-transformers/all-minilm-l6-v2": "Xenova/all-MiniLM-L6-v2"}
_MODEL_FILES = ("onnx/model.onnx", "model.onnx")
_SAVED_AT_ONCE = 200


class Embedder:
    """A model, by its name on the Hugging Face hub or its folder.

    `digest` tells its vectors from any others: it covers the weights, the tokenizer and the settings.
    """

    def __init__(self, name: str) -> None:
        if not all(map(importlib.util.find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
            raise InputError(
                "Embeddings need the `embeddings` extra. In a clone: pip install '.[embeddings]'"
            )
        is_local = Path(name).is_dir()
        self.name = str(Path(name).resolve()) if is_local else name
        self._folder, described = (Path(self.name),) * 2 if is_local else _downloaded(name)
        self._file = _model_file(self._folder) or ""
        if not self._file:
            raise InputError(
                f"{name}: there is no model.onnx and tokenizer.json. Give a sentence model that has an "
                "ONNX export, such as all-MiniLM-L6-v2."
            )
        self.settings = read_settings(described, name)
        parts = [sha256(self._folder / name) for name in (self._file, "tokenizer.json")]
        self.digest = hashlib.sha256(f"{parts} {self.settings}".encode()).hexdigest()

    def embed(self, texts: Sequence[str], progress: Progress) -> NDArray[np.float32]:
        """Return a unit row for each text."""
        keys = [hashlib.sha256(f"{self.digest} {text}".encode()).digest() for text in texts]
        with _opened_cache() as cache:

            def saved(key: bytes) -> Any:
                return cache.execute(
                    "select vector from embeddings where key = ?", [key]
                ).fetchone()

            new = list(
                {key: text for key, text in zip(keys, texts, strict=True) if not saved(key)}.items()
            )
            model: Any = self._load() if new else None
            for start in range(0, len(new), _SAVED_AT_ONCE):
                progress(f"Embedding {len(new):,} new documents", start, len(new))
                new_keys, new_texts = zip(*new[start : start + _SAVED_AT_ONCE], strict=True)
                vectors = [model(text).tobytes() for text in new_texts]
                with cache:
                    cache.executemany(
                        "replace into embeddings values (?, ?)", zip(new_keys, vectors, strict=True)
                    )
            return np.array([np.frombuffer(saved(key)[0], np.float32) for key in keys])

    def _load(self) -> Callable[[str], NDArray[np.float32]]:
        # ONNX Runtime reports its use over the network unless this is set before the import.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        settings, options = self.settings, onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        with self._refusing_errors():
            session = onnxruntime.InferenceSession(
                self._folder / self._file, options, providers=["CPUExecutionProvider"]
            )
            tokenizer = Tokenizer.from_file(str(self._folder / "tokenizer.json"))
            tokenizer.enable_truncation(settings.most_tokens, direction=settings.cut_side)
            tokenizer.no_padding()

        # One text at a time, since padding would let its vector depend on the others.
        def vector(text: str) -> NDArray[np.float32]:
            text = settings.prompt + text
            tokens = tokenizer.encode(text.lower() if settings.is_lower_case else text)
            inputs = {
                "input_ids": tokens.ids,
                "attention_mask": tokens.attention_mask,
                "token_type_ids": tokens.type_ids,
            }
            with self._refusing_errors():
                feed = {
                    each.name: np.array([inputs[each.name]], np.int64)
                    for each in session.get_inputs()
                }
                (rows,) = session.run(None, feed)[0]
                if rows.shape[:-1] != (len(tokens.ids),):
                    raise ValueError("Its first output is not a vector for each token.")
            return settings.pooled(rows)

        return vector

    @contextlib.contextmanager
    def _refusing_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # ONNX Runtime and the tokenizer raise classes of their own.
            raise InputError(f"{self.name}: the model does not load or run. {error}") from error


@contextlib.contextmanager
def _opened_cache() -> Iterator[sqlite3.Connection]:
    path = cache_folder() / "embeddings.sqlite"
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=600)) as cache:
            cache.execute(
                "create table if not exists embeddings (key blob primary key, vector blob)"
            )
            yield cache
    except sqlite3.DatabaseError as error:
        raise InputError(
            f"{path}: the cache of embeddings cannot be used ({error}). Delete the file, or set "
            "JURYBOX_CACHE to another folder."
        ) from error


def _model_file(folder: Path) -> str | None:
    has_tokenizer = (folder / "tokenizer.json").is_file()
    return next(
        (name for name in _MODEL_FILES if has_tokenizer and (folder / name).is_file()), None
    )


def _downloaded(name: str) -> tuple[Path, Path]:
    """Return the folders that hold a model's weights and its settings."""
    repository = name if "/" in name else f"sentence-transformers/{name}"
    export = _EXPORTS.get(repository.lower(), repository)
    try:
        return (
            _snapshot(export, [*_MODEL_FILES, "tokenizer.json"]),
            _snapshot(repository, list(SETTINGS_FILES)),
        )
    except Exception as error:  # The hub's client passes on its HTTP library's errors.
        raise InputError(
            f"{name}: this is no folder, and it could not be downloaded from the Hugging Face hub "
            f"({type(error).__name__}). Check the name and the network. Offline, copy the model's folder "
            "here and give it as --embedding-model, or backtest without embeddings."
        ) from error


def _snapshot(repository: str, files: list[str]) -> Path:
    """Prefer a copy that is already here, so that a nightly run needs no network and the model cannot change."""
    from huggingface_hub import get_cached_repo_tree, snapshot_download
    from huggingface_hub.errors import CachedRepoTreeNotFoundError
    from huggingface_hub.utils.tqdm import disable_progress_bars

    def whole_copy() -> Path:
        # Without the repository's list of files, a copy that lacks a file of settings would pass.
        get_cached_repo_tree(repository)
        return Path(snapshot_download(repository, allow_patterns=files, local_files_only=True))

    disable_progress_bars()
    with contextlib.suppress(OSError, CachedRepoTreeNotFoundError):
        return whole_copy()
    snapshot_download(repository, allow_patterns=files)
    return whole_copy()
