"""Schemathesis writes valid and invalid requests for every route.

REGLOOM_TEST_EXAMPLES=50 searches deeper, and on SQLite too. PostgreSQL is the stricter about what it stores.
"""

import os
from contextlib import suppress

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

DEEPER = os.environ.get("REGLOOM_TEST_EXAMPLES")


def fuzz(world, operation, mode):
    """The statuses of the answers. Real ids get a request past the door, except where it would delete the world."""
    client = world.admin if "/admin/" in operation.path or "metrics" in operation.path else world.ann
    real = {name: value for name, value in world.ids.items() if f"{{{name}}}" in operation.path}
    waits = {"wait": 0} if any(parameter.name == "wait" for parameter in operation.query) else {}
    statuses = []

    @settings(max_examples=int(DEEPER or 3), phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy(generation_mode=mode))
    def send(case):
        if operation.method != "delete":
            case.path_parameters = (case.path_parameters or {}) | real
        case.query = (case.query or {}) | waits
        response = case.call(headers={"Authorization": client.http.headers["authorization"]})
        statuses.append(response.status_code)
        case.validate_response(response, checks=[not_a_server_error, response_schema_conformance])

    # Some routes have no invalid request.
    with suppress(Unsatisfiable):
        send()
    return statuses


@pytest.mark.timeout(0)
@pytest.mark.parametrize("world", ["postgresql", "sqlite"] if DEEPER else ["postgresql"], indirect=True)
def test_no_request_meets_a_server_error(world, subtests):
    config = schemathesis.Config.from_dict({"generation": {"with-security-parameters": False}})
    schema = schemathesis.openapi.from_asgi("/openapi.json", world.lab.app, config=config)
    statuses = []
    # With no worker, 503 is the right answer about readiness.
    for operation in (result.ok() for result in schema.exclude(operation_id="get_readiness").get_all_operations()):
        takes_input = len(operation.body) or len(operation.query)
        for mode in GenerationMode if takes_input else [GenerationMode.POSITIVE]:
            with subtests.test(f"{operation.label} {mode.value}"):
                statuses += fuzz(world, operation, mode)
    assert {200, 201, 202, 404, 422} <= set(statuses)
