"""One installation: its settings, database and files. The web process, the workers and the commands each open one."""

from sqlalchemy.orm import sessionmaker

from regloom.core.errors import InputError
from regloom.server.db import connect
from regloom.server.settings import Settings
from regloom.server.store import Store


class Installation:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.engine = connect(settings)
        self.sessions = sessionmaker(self.engine, expire_on_commit=False)
        try:
            self.store = Store(settings.data_dir, self.sessions)
        except OSError as error:
            raise InputError(f"The data folder {settings.data_dir} cannot be used: {error.strerror}.") from error

    def close(self) -> None:
        self.engine.dispose()
