"""A lab with one of everything in it, and a valid request for each route."""

import re
from dataclasses import dataclass

from sqlalchemy import select

from regloom.resources.example import write_example
from regloom.server.models import Base
from support.services import PASSWORD

SECRET = "unpublished"


@dataclass
class Call:
    name: str
    method: str
    path: str
    arguments: dict

    def send(self, client, **query):
        return client.http.request(
            self.method, self.path, **self.arguments | {"params": self.arguments.get("params", {}) | query}
        )

    @property
    def is_administration(self):
        return self.path.startswith(("/admin", "/metrics"))


class World:
    """Ann's project holds one of everything. Val views it, Ed edits it, and Oz has nothing to do with it."""

    def __init__(self, lab, folder):
        self.lab, self.admin = lab, lab.user("admin", admin=True)
        self.ann, self.val, self.ed, self.oz = map(lab.user, ("ann", "val", "ed", "oz"))
        ann = self.ann
        project = ann.call("POST", "/projects", json={"name": SECRET})["id"]
        for user, role in (("val", "viewer"), ("ed", "editor")):
            ann.call("PUT", f"/projects/{project}/members", json={"user": user, "role": role})
        self.files = write_example(folder, "timecourse")
        contents = {kind: path.read_bytes() for kind, path in self.files.items()}
        contents["gene_table"] = b"gene,lfc\nTF01,1\nTF02,2\n"
        contents["peaks"] = b"chr1\t900\t1100\n"
        contents["annotation"] = b'chr1\t.\tgene\t1000\t2000\t.\t+\t.\tgene_id "TF01";\n'
        data = {kind: lab.upload(ann, text, kind, SECRET, project=project)["id"] for kind, text in contents.items()}
        inputs = {role: data[role] for role in ("expression", "samples", "regulators")}
        runs = [ann.submit(**inputs, method=method, name=SECRET) for method in ("statespace", "correlation")]
        runs.append(ann.submit(**lab.example(ann, "activity", project=project) | {"method": "activity"}))
        lab.drain()
        network, other, self.activity = (ann.wait(run)["network"] for run in runs)
        view = ann.call("POST", f"/networks/{network}/views", json={"name": SECRET, "state": {}})["id"]
        link = ann.call("POST", f"/networks/{network}/links", json={"name": SECRET, "views": [view]})
        self.link, self.other_link = link["secret"], ann.share(other).partition("share=")[2]
        column, (first, second, *_) = ann.call("GET", f"/networks/{network}")["conditions"].popitem()
        question = {"kind": "differential", "column": column, "first": first["value"], "second": second["value"]}
        analysis = ann.call("POST", f"/networks/{network}/analyses", json=question | {"whole": True})["id"]
        lab.drain()
        self.ids = {
            "project_id": project,
            "dataset_id": data["expression"],
            "run_id": runs[0],
            "network_id": network,
            "link_id": link["id"],
            "view_id": view,
            "analysis_id": analysis,
            "token_id": lab.user("ann").call("GET", "/tokens")["items"][0]["id"],
            "user_id": self.ed.call("GET", "/auth/me")["id"],
        }
        self.private = {*self.ids.values(), *data.values(), *runs, other, self.activity} - {self.ids["user_id"]}
        self.calls = list(self._calls(data, inputs, other))

    def _calls(self, data, inputs, other):
        project, name, genes = self.ids["project_id"], {"name": SECRET}, {"genes": ["TF01", "TF02"]}
        run = inputs | {"method": "correlation"}
        bodies = {
            "paste_dataset": {"text": "TF01", "project": project},
            "find_binding": {"peaks": {"TF01": [data["peaks"]]}, "annotation": data["annotation"], "project": project},
            "submit_run": run,
            "check_run": run,
            "clone_run": {"method": "correlation"},
            "create_project": {"name": "mine"},
            "set_member": {"user": "val", "role": "viewer"},
            "add_member": {"user": "oz", "role": "viewer"},
            "hand_over_project": {"user": "oz"},
            "match_genes": {"text": "TF01"},
            "rank_by_closeness": genes | {"filter": {}},
            "get_heatmap": genes,
            "draw_figure": {"figure": "correlations", "samples": ["A"], "correlations": [1]},
            "predict_what_if": {"gene": "TF01"},
            "combine_networks": {"networks": [self.ids["network_id"], other]},
            "start_analysis": {"kind": "modules"},
            "save_view": name | {"state": {}},
            "replace_view": name | {"state": {}},
            "invite_user": {"name": "new"},
            "log_in": {"name": "ann", "password": PASSWORD},
            "change_password": {"current": PASSWORD, "password": PASSWORD},
            "accept_invitation": {"password": PASSWORD},
            "create_token": {"name": "mine"},
        }
        queries = {
            "load_example": {"project": project},
            "check_run": {"wait": 0},
            "get_gene_card": {"id": "TF01"},
            "search_genes": {"q": "TF"},
            "find_paths": {"source": "TF01", "target": "TF02"},
            "get_table_column": {"column": "smoothed"},
            "get_trajectories": {"gene": "TF01"},
            "match_gene_table": {"dataset": data["gene_table"]},
            "evaluate_network": {"reference": data["reference"]},
            "compare_networks": {"other": other},
            "export_comparison": {"other": other},
        }
        for template, operations in self.lab.app.openapi()["paths"].items():
            path = template.removeprefix("/api/v1").format(
                **self.ids, rank=1, name="steady", table="trajectories", figure="regulators"
            )
            for method, operation in operations.items():
                called = operation["operationId"]
                if called == "get_resources":
                    path = path.replace("steady", "human-trrust")
                if called == "export_anndata":
                    path = path.replace(self.ids["network_id"], self.activity)
                arguments = {"params": queries.get(called, {})}
                if called == "upload_dataset":
                    arguments |= {"files": {"file": ("list", b"TF01\n")}, "data": {"project": project}}
                elif "requestBody" in operation:
                    arguments["json"] = bodies.get(called, {})
                yield Call(called, method.upper(), path, arguments)

    def names_private(self, thing):
        return bool(self.private & set(re.findall(r"[0-9a-f]{16}", str(thing))))

    def contents(self):
        """Every row, but for the note of when a token was last used."""
        with self.lab.here.sessions() as session:
            return {
                table.name: set(map(str, session.execute(select(*(c for c in table.c if c.name != "last_used_at")))))
                for table in Base.metadata.sorted_tables
                if table.name not in ("network_arrays", "login_attempts")
            }
