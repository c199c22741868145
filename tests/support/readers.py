"""`read` for each kind of file."""

from regloom.io.reading import read


def _reader(kind):
    return lambda source, options=None, name=None: read(source, kind, options, name)


read_expression = _reader("expression")
read_interactions = _reader("ppi")
read_samples = _reader("samples")
read_regulators = _reader("regulators")
read_id_map = _reader("id_map")
read_reference = _reader("reference")
read_gene_sets = _reader("gene_sets")
read_gene_table = _reader("gene_table")
read_edges = _reader("edges")
read_prior = _reader("prior")
