"""What the reader of a link can reach."""


def assert_shows_only(lab, url, secret, shown, every):
    """Of `every` view's id, the link lists and opens just those in `shown`, under the names given there."""
    for reader in (lab.client(), lab.user("outsider")):
        listed = reader.call("GET", f"{url}/views", params={"share": secret})["items"]
        assert {view["id"]: view["name"] for view in listed} == shown
        for view in every:
            ways = {f"/views/{view}": {}, f"{url}/export": {"view": view}}
            ways |= {} if view in shown else {f"{url}/report": {"view": view}}
            for path, query in ways.items():
                status = reader.http.get(path, params=query | {"share": secret}).status_code
                assert status == (200 if view in shown else 404), path
