"""A small client for a regloom server's REST API."""

import json
import os
import time
import uuid
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import httpx

if TYPE_CHECKING:
    import pandas as pd

Json = dict[str, Any]

_RETRIED = (502, 503, 504)


class ServerError(Exception):
    """The server refused a request, or a file or a run failed. The message says why."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class Client:
    """Answers are the API's own JSON. Requests that are safe to repeat are repeated while the server restarts."""

    def __init__(self, url: str = "http://127.0.0.1:8000", token: str | None = None, *, patience: float = 120) -> None:
        self.url, self.patience = url.rstrip("/"), patience
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.http = httpx.Client(base_url=f"{self.url}/api/v1", headers=headers, timeout=httpx.Timeout(300, connect=10))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.http.close()

    def upload(
        self, path: str | os.PathLike[str], kind: str | None = None, *, project: str | None = None, **options: Any
    ) -> str:
        """Upload a file, wait until it is read, and return its id. `options` are reading options, such as `sheet`."""
        fields = {"kind": kind or "", "project": project or "", "options": json.dumps(options)}
        with Path(path).open("rb") as file:
            return self._when_read(self.call("POST", "/datasets", data=fields, files={"file": file}))

    def binding(self, **request: Any) -> str:
        """Make evidence from uploaded `motifs` or `peaks`, wait until it is made, and return its id."""
        return self._when_read(self.call("POST", "/binding", json=request))

    def _when_read(self, dataset: Json) -> str:
        while dataset["state"] == "reading":
            dataset = self.call("GET", f"/datasets/{dataset['id']}", params={"wait": 30})
        if dataset["state"] == "failed":
            raise ServerError(dataset["error"])
        return str(dataset["id"])

    def check(self, **request: Any) -> Json:
        """A dry run of what `submit` takes: `refusal`, `notices`, `estimate`, `overview` and `contrasts`."""
        while not (answer := self.call("POST", "/runs/check", json=request, repeat=True))["ready"]:
            pass
        return answer

    def submit(self, *, key: str | None = None, **request: Any) -> str:
        """Queue a run and return its id. A script that is run again with the same `key` gets the same run."""
        headers = {"Idempotency-Key": key or uuid.uuid4().hex}
        return str(self.call("POST", "/runs", json=request, headers=headers, params={"wait": 30}, repeat=True)["id"])

    def wait(self, run: str) -> Json:
        """The run once it has ended, with its `network`. Raises ServerError unless it succeeded."""
        while (found := self.call("GET", f"/runs/{run}", params={"wait": 30}))["state"] in ("queued", "running"):
            pass
        if found["state"] != "succeeded":
            raise ServerError(found["error"] or "The run was cancelled.")
        return found

    def cancel(self, run: str) -> Json:
        return self.call("POST", f"/runs/{run}/cancel", repeat=True)

    def export(self, network: str, path: str | os.PathLike[str], format: str | None = None, **filters: Any) -> None:
        """Save a network, by default in the format that the path's suffix names."""
        query = {"format": format or Path(path).suffix.removeprefix(".").lower() or "tsv", **filters}
        Path(path).write_bytes(self._send("GET", f"/networks/{network}/export", params=query).content)

    def table(self, network: str, name: str = "activity", **where: Any) -> "pd.DataFrame":
        """One of a run's result tables. Keywords keep some rows, as in `selected=True` or `regulator=["A", "B"]`."""
        import pandas as pd

        wanted = {column: values if isinstance(values, list | tuple) else [values] for column, values in where.items()}
        conditions = [f"{column}={value}" for column, values in wanted.items() for value in values]
        tables = {table["name"]: table for table in self._send("GET", f"/networks/{network}/tables").json()}
        if name not in tables:
            raise ServerError(f"This network has no table '{name}'. It has: {', '.join(tables) or 'none'}.", 404)
        columns = [column["name"] for column in tables[name]["columns"]]
        rows = self._pages(f"/networks/{network}/tables/{name}", {"where": conditions}, 500_000 // len(columns))
        return pd.DataFrame(list(rows), columns=columns)

    def download(self, path: str, file: str | os.PathLike[str], **query: Any) -> None:
        """Save what any route gives, such as `/networks/ID/anndata`, without holding it in memory."""
        with self.http.stream("GET", path, params=query) as response:
            if not response.is_success:
                response.read()
                raise self._refusal(response)
            with Path(file).open("wb") as saved:
                saved.writelines(response.iter_bytes())

    def share(self, network: str, name: str = "Link", days: int | None = None, views: Sequence[str] = ()) -> str:
        """The address of a new read-only link. Of the saved views, it shows only those whose ids are in `views`."""
        link = self.call("POST", f"/networks/{network}/links", json={"name": name, "days": days, "views": list(views)})
        return f"{self.url}{link['path']}"

    def items(self, path: str, **filters: Any) -> Iterator[Json]:
        """Everything in a paged list, such as `/runs`."""
        return self._pages(path, filters, 200)

    def call(self, method: str, path: str, **request: Any) -> Json:
        """Any other route, with httpx's arguments."""
        response = self._send(method, path, **request)
        return response.json() if response.content else {}

    def _pages(self, path: str, filters: Json, limit: int) -> Iterator[Json]:
        offset = 0
        while page := self.call("GET", path, params={**filters, "offset": offset, "limit": limit})["items"]:
            yield from page
            offset += len(page)

    def _refusal(self, response: httpx.Response) -> ServerError:
        is_problem = response.headers.get("content-type") == "application/problem+json"
        detail = response.json()["detail"] if is_problem else f"{self.url} answered {response.reason_phrase}."
        return ServerError(detail, response.status_code)

    def _send(self, method: str, path: str, *, repeat: bool = False, **request: Any) -> httpx.Response:
        give_up = time.monotonic() + self.patience
        while True:
            safe = repeat or method == "GET"
            try:
                response = self.http.request(method, path, **request)
            except httpx.TransportError as error:
                safe = safe or isinstance(error, httpx.ConnectError)
                failure = ServerError(f"{self.url} did not answer: {error}")
            else:
                if response.is_success:
                    return response
                failure = self._refusal(response)
            if not safe or failure.status not in (None, *_RETRIED) or time.monotonic() >= give_up:
                raise failure
            time.sleep(1)
