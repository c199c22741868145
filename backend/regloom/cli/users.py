"""`regloom users`."""

import sys
from argparse import ArgumentParser, Namespace
from getpass import getpass

from sqlalchemy import select

from regloom.cli.installation import add_data_dir, opened
from regloom.core.errors import InputError
from regloom.server.accounts.credentials import issue
from regloom.server.accounts.users import add_user, find_user, invite, set_password
from regloom.server.migrate import migrate
from regloom.server.models import User

_ACTIONS = {
    "add": "make a user; the first administrator takes over what was done before accounts",
    "invite": "make a user, or reset one, and print the link for choosing a password",
    "password": "set a user's password, and enable them",
    "token": "print a new API token",
    "list": "list the users",
}


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    for name, summary in _ACTIONS.items():
        action = actions.add_parser(name, help=summary, description=summary)
        if name != "list":
            action.add_argument("name", metavar="NAME")
        if name in ("add", "invite"):
            action.add_argument("--admin", action="store_true", help="make a new user an administrator")
        add_data_dir(action)


def run(args: Namespace) -> None:
    with opened(args) as here:
        migrate(here)
        # Asked for first, so that no lock is held while someone types.
        password = _ask_password() if args.action in ("add", "password") else None
        with here.sessions.begin() as session:
            if args.action == "list":
                print(*map(_line, session.scalars(select(User).order_by(User.name))), sep="\n")
                return
            user = find_user(session, args.name)
            if args.action == "add" or (args.action == "invite" and user is None):
                user = add_user(session, args.name, is_admin=args.admin)
            if user is None:
                raise InputError(f"There is no user named {args.name}. `regloom users list` shows them.")
            if password is not None:
                set_password(session, user, password)
                user.disabled, answer = False, f"{user.name} can now sign in to {here.engine.url}."
            elif args.action == "invite":
                answer = f"Within 7 days, {user.name} should open /invitation#{invite(session, user)} on the server."
            else:
                answer = issue(session, user, "token", "Made on the command line")[1]
        print(answer)


def _ask_password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    password = getpass("Password: ")
    if password != getpass("Again: "):
        raise InputError("The two passwords differ.")
    return password


def _line(user: User) -> str:
    return "\t".join([user.name, "administrator" if user.is_admin else "user", *["disabled"] * user.disabled])
