import regloom
from regloom.cli.notes import activity_notes
from regloom.core.record import Notice
from support.study_designs import simulate


def test_notes_are_few_keep_every_column_and_end_in_the_warnings():
    inputs = simulate("3 against 3", 0, effect=2)[1]
    sheet = inputs["samples"].assign(machine=list("XXXYYY"), geo=list("abcdef"))
    record = regloom.activity(**inputs | {"samples": sheet}).record
    more = [Notice(code=code, message=f"About {code}.") for code in ("sets_credited", "evidence_used", "unforeseen")]
    lines = activity_notes(record.model_copy(update={"notices": (*record.notices, *more)}))
    assert len(lines) <= 10
    assert all(any(line.startswith(f"note: Column '{name}'") for line in lines) for name in sheet.columns[1:])
    assert "note: About unforeseen." in lines
    assert "more notes" in lines[-2]
    assert lines[-1].startswith("warning: 'machine' and 'group' divide the samples alike")
