"""How a network was made, for a paper."""

from regloom.analysis.combining import CITATIONS, combining_paragraph
from regloom.core.record import Model, Record
from regloom.pipeline.methods_text import citations, command_line, methods_paragraph


class MethodsText(Model):
    paragraph: str
    citations: list[str]
    command: str
    """Empty when no command can repeat the network."""


def methods_text(record: Record) -> MethodsText:
    if record.method == "combined":
        cited = CITATIONS[record.fitted["rule"]]
        return MethodsText(paragraph=combining_paragraph(record), citations=list(cited), command="")
    if record.method == "imported":
        files = ", ".join(file.name for file in record.inputs)
        return MethodsText(paragraph=f"The network was read from {files}.", citations=[], command="")
    return MethodsText(
        paragraph=methods_paragraph(record), citations=list(citations(record)), command=command_line(record)
    )
