"""`python -m regloom.server.openapi` prints the API's description, from which the frontend's types are made."""

import json

from regloom.regulons.rows import ActivityTables
from regloom.server.app import openapi_document

if __name__ == "__main__":
    document = openapi_document()
    # One route serves every table, so no route's own type says what the rows of each are.
    tables = ActivityTables.model_json_schema(ref_template="#/components/schemas/{model}", mode="serialization")
    document["components"]["schemas"] |= tables.pop("$defs") | {ActivityTables.__name__: tables}
    print(json.dumps(document, indent=1))
