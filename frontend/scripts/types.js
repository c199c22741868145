import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import openapiTS, { astToString } from "openapi-typescript";

const python = process.env.PYTHON ?? fileURLToPath(new URL("../../.venv/bin/python", import.meta.url));
const document = JSON.parse(execFileSync(python, ["-m", "regloom.server.openapi"], { maxBuffer: 2 ** 26 }));
// A field with a default may be left out of a request. Responses list such fields as required themselves.
const types = astToString(await openapiTS(document, { defaultNonNullable: false }));
const header = "// Made by `npm run types` from the server's OpenAPI document. Do not edit.\n\n";
writeFileSync(new URL("../src/api/schema.d.ts", import.meta.url), header + types);
