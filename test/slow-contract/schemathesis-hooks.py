"""Hooks for Schemathesis: its one check, and a guard that keeps the service from calling an address that it made up."""

import os

import schemathesis


@schemathesis.hook
def before_call(context, case, kwargs):
    for part in (case.body, case.query):
        if isinstance(part, dict) and "url" in part:
            part["url"] = os.environ["OWN_SERVER"]
        # A bucket with no address would be looked for at Amazon.
        if isinstance(part, dict) and isinstance(part.get("s3"), dict):
            part["s3"]["url"] = os.environ["OWN_SERVER"]
        # The document describes whole records, and `fields` asks for less.
        if isinstance(part, dict):
            part.pop("fields", None)
    # A real asset lets the made-up values past the 404. It must last, and not keep the models busy.
    if case.path.startswith("/v1/assets/{id}") and case.method != "DELETE" and not case.path.endswith(("analyze", "summarize")):
        case.path_parameters["id"] = os.environ["ASSET_ID"]


@schemathesis.check
def no_internal_error(context, response, case):
    # 501, 502 and 503 say what is missing or has failed.
    assert response.status_code != 500, response.text
