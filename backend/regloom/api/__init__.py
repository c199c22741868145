"""The Python interface: `regloom.infer`, `regloom.activity` and `regloom.rerun`, and the results that they give."""
