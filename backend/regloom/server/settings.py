"""The server's settings, each read from `REGLOOM_<NAME>`."""

from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import AfterValidator, ByteSize, Field, PositiveFloat, PositiveInt, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from regloom.core.errors import InputError
from regloom.server.memory_limit import usable_memory


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="REGLOOM_", env_ignore_empty=True, frozen=True)

    data_dir: Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())] = Field(
        default_factory=lambda: platformdirs.user_data_path("regloom")
    )
    database_url: str | None = None
    """Without one, the database is a SQLite file in the data folder."""
    broker_url: str | None = None
    """Without one, the server starts its own runner."""
    auth: Literal["local", "accounts"] = "local"
    max_upload: ByteSize = ByteSize(4 * 2**30)
    quota: ByteSize | None = None
    """The storage of a user who has no quota of their own."""
    min_free_disk: ByteSize = ByteSize(200 * 2**20)
    """Uploads stop short of this, so that runs already accepted can finish."""
    job_memory: ByteSize = Field(default_factory=lambda: ByteSize(usable_memory()))
    job_seconds: PositiveFloat = 24 * 3600
    threads: PositiveInt | None = None
    """Of each job. By default, the cores are shared among a worker's jobs."""
    lease_seconds: PositiveFloat = 15
    """How long a silent worker keeps its job."""
    warm_up: bool = True
    """Compile and load the kernels at start, rather than in the first job that needs them."""
    log_format: Literal["text", "json"] | None = None
    """By default, text on a terminal and JSON elsewhere."""


def read_settings(**given: object) -> Settings:
    """Settings from the environment, overridden by the arguments that are not None."""
    try:
        return Settings(**{name: value for name, value in given.items() if value is not None})  # type: ignore[arg-type]
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"REGLOOM_{str(first['loc'][0]).upper()}: {first['msg']}.") from error
