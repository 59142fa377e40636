"""Sentence embeddings, through fastembed, with a cache so that a nightly run embeds only what is new."""

import contextlib
import hashlib
import importlib.util
import json
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jurybox.engine.cache import cache_folder
from jurybox.engine.project import Progress
from jurybox.errors import InputError
from jurybox.output.publish import sha256

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# Another repository with the same weights as ONNX, which fewer mirrors leave out.
_EXPORTS = {"sentence-transformers/all-minilm-l6-v2": "Xenova/all-MiniLM-L6-v2"}
_MODEL_FILES = ("onnx/model.onnx", "model.onnx")
_OTHER_FILES = (
    "config.json",
    "tokenizer*.json",
    "special_tokens_map.json",
    "1_Pooling/config.json",
)
_SAVED_AT_ONCE = 200


class Embedder:
    """A model, by its name on the Hugging Face hub or its folder. `digest` tells it from any other."""

    def __init__(self, name: str) -> None:
        if not importlib.util.find_spec("fastembed"):
            raise InputError(
                "Embeddings need the `embeddings` extra. In a clone: pip install '.[embeddings]'"
            )
        is_local = Path(name).is_dir()
        self.name = str(Path(name).resolve()) if is_local else name
        self._folder = Path(self.name) if is_local else _downloaded(name)
        self._file = _model_file(self._folder) or ""
        if not self._file:
            raise InputError(
                f"{name}: there is no model.onnx and tokenizer.json. Give a sentence model that has an "
                "ONNX export, such as all-MiniLM-L6-v2."
            )
        pooling = self._folder / "1_Pooling/config.json"
        self._is_cls = pooling.exists() and bool(
            json.loads(pooling.read_bytes()).get("pooling_mode_cls_token")
        )
        parts = [sha256(self._folder / name) for name in (self._file, "tokenizer.json")]
        self.digest = hashlib.sha256(f"{parts} {self._is_cls}".encode()).hexdigest()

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
                # One at a time, since padding would let a text's vector depend on the others.
                vectors = [
                    each.astype(np.float32).tobytes()
                    for each in model.embed(new_texts, batch_size=1)
                ]
                with cache:
                    cache.executemany(
                        "replace into embeddings values (?, ?)", zip(new_keys, vectors, strict=True)
                    )
            return np.array([np.frombuffer(saved(key)[0], np.float32) for key in keys])

    def _load(self) -> Any:
        from fastembed import TextEmbedding
        from fastembed.common.model_description import ModelSource, PoolingType

        alias = f"jurybox/{self.digest}"
        if all(known["model"] != alias for known in TextEmbedding.list_supported_models()):
            pooling = PoolingType.CLS if self._is_cls else PoolingType.MEAN
            TextEmbedding.add_custom_model(
                alias, pooling, True, ModelSource(hf=alias), 0, self._file
            )
        try:
            return TextEmbedding(
                alias, str(cache_folder()), threads=1, specific_model_path=str(self._folder)
            )
        except Exception as error:  # ONNX Runtime and the tokenizer raise classes of their own.
            raise InputError(f"{self.name}: the model does not load. {error}") from error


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


def _downloaded(name: str) -> Path:
    """Prefer a copy that is already here, so that a nightly run needs no network and the model cannot change."""
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()
    repository = name if "/" in name else f"sentence-transformers/{name}"
    repository, files = _EXPORTS.get(repository.lower(), repository), [*_MODEL_FILES, *_OTHER_FILES]
    with contextlib.suppress(OSError, ValueError):
        here = Path(snapshot_download(repository, allow_patterns=files, local_files_only=True))
        if _model_file(here):
            return here
    try:
        return Path(snapshot_download(repository, allow_patterns=files))
    except Exception as error:  # The hub's client passes on its HTTP library's errors.
        raise InputError(
            f"{name}: this is no folder, and it could not be downloaded from the Hugging Face hub "
            f"({type(error).__name__}). Check the name and the network. Offline, copy the model's folder "
            "here and give it as --embedding-model, or backtest without embeddings."
        ) from error
