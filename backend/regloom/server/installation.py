"""One installation: its settings, database and files. The web process, the workers and the commands each open one."""

from sqlalchemy import select
from sqlalchemy.orm import Session, sessionmaker

from regloom.core.errors import InputError
from regloom.server.db import connect
from regloom.server.models import LOCAL_NAME, User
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

    def needs_login(self, session: Session) -> bool:
        """Once an account exists, login is on whatever the settings say, or anyone here would be its administrator."""
        if self.settings.auth == "local" and session.scalar(select(User.id).where(User.name != LOCAL_NAME).limit(1)):
            self.settings = self.settings.model_copy(update={"auth": "accounts"})
        return self.settings.auth == "accounts"

    def close(self) -> None:
        self.engine.dispose()
