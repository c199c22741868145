"""`regloom users`."""

import sys
from argparse import ArgumentParser, Namespace
from getpass import getpass

from sqlalchemy import select
from sqlalchemy.orm import Session

from regloom.cli.installation import add_data_dir, opened
from regloom.core.errors import InputError
from regloom.server.accounts import users
from regloom.server.accounts.credentials import issue
from regloom.server.migrate import migrate
from regloom.server.models import LOCAL_NAME, Member, Project, User
from regloom.server.projects.members import is_ownerless, set_rights, set_role

_ACTIONS = {
    "add": "make a user; the first administrator takes over what was done before accounts",
    "invite": "make a user, and print the link for choosing a password",
    "reset": "end a user's password, sessions and tokens, and print the link for choosing a new password",
    "password": "set a user's password, and enable them",
    "rename": "give a user another name",
    "disable": "keep a user from signing in, and end their links",
    "enable": "let a disabled user sign in again",
    "hand-over": "make OTHER an owner of the projects that a disabled user left without one",
    "token": "print a new API token",
    "list": "list the users",
}


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    for name, summary in _ACTIONS.items():
        action = actions.add_parser(name, help=summary, description=summary)
        if name != "list":
            action.add_argument("name", metavar="NAME")
        if name in ("rename", "hand-over"):
            action.add_argument("other", metavar="OTHER")
        if name in ("add", "invite"):
            action.add_argument("--admin", action="store_true", help="make the user an administrator")
        add_data_dir(action)


def run(args: Namespace) -> None:
    with opened(args) as here:
        migrate(here)
        # Asked for first, so that no lock is held while someone types.
        password = _ask_password() if args.action in ("add", "password") else ""
        with here.sessions.begin() as session:
            if args.action == "list":
                answer = "\n".join(map(_line, session.scalars(select(User).order_by(User.name))))
            elif args.action in ("add", "password"):
                user = _user(session, args)
                users.set_password(session, user, password)
                set_rights(session, user, disabled=False)
                answer = f"{user.name} can now sign in to {here.engine.url}."
            else:
                answer = _act(session, _user(session, args), args)
        print(answer)


def _user(session: Session, args: Namespace) -> User:
    user = users.find_user(session, args.name)
    if user and args.action == "invite":
        raise InputError(f"There is already a user named {user.name}. For a new link: regloom users reset {user.name}")
    if args.action in ("add", "invite"):
        return users.add_user(session, args.name, is_admin=args.admin)
    if user is None:
        raise InputError(f"There is no user named {args.name}. `regloom users list` shows them.")
    if user.name == LOCAL_NAME and args.action != "token":
        raise InputError("The local user is no account. To make it one: regloom users add NAME --admin")
    return user


def _act(session: Session, user: User, args: Namespace) -> str:
    match args.action:
        case "invite" | "reset":
            return f"Within 7 days, {user.name} should open /invitation#{users.invite(session, user)} on the server."
        case "rename":
            users.rename(session, user, args.other)
            return f"{args.name} now signs in as {user.name}."
        case "disable" | "enable":
            set_rights(session, user, disabled=args.action == "disable")
            return f"{user.name} is {args.action}d."
        case "hand-over":
            return _hand_over(session, user, users.named_user(session, args.other))
    users.require_enabled(user)
    return issue(session, user, "token", "Made on the command line")[1]


def _hand_over(session: Session, old: User, new: User) -> str:
    theirs = select(Member.project_id).filter_by(user_id=old.id, role="owner")
    projects = session.scalars(select(Project).where(is_ownerless(), Project.id.in_(theirs))).all()
    if not projects:
        raise InputError(f"{old.name} left no project without an owner. Only a disabled user's are handed over.")
    for project in projects:
        set_role(session, project.id, new, "owner")
    return f"{new.name} now owns {', '.join(project.name for project in projects)}."


def _ask_password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    password = getpass("Password: ")
    if password != getpass("Again: "):
        raise InputError("The two passwords differ.")
    return password


def _line(user: User) -> str:
    line = f"{user.name}\t{'administrator' if user.is_admin else 'user'}"
    return f"{line}\tdisabled" if user.disabled else line
