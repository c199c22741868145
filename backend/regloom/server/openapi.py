"""`python -m regloom.server.openapi` prints the API's description, from which the frontend's types are made."""

import json

from regloom.server.app import openapi_document

if __name__ == "__main__":
    print(json.dumps(openapi_document(), indent=1))
