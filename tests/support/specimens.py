"""One small file of every format that can be read, made from the same few values."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
from pathlib import Path

import h5py
import numpy as np
import xlsxwriter
from scipy import sparse

GENES = ("TP53", "MYC", "NA", "SOX2", "0012", "KLF4", "2310009E13")
SAMPLES = ("ctrl_1", "ctrl_2", "heat_1", "heat_2")
VALUES = np.random.default_rng(0).poisson(3, (len(GENES), len(SAMPLES))) * 0.25
XLS = Path(__file__).with_name("files") / "matrix.xls"
"""The same values, since no maintained library writes this format."""


def table(rows, separator="\t"):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows).encode()


def matrix_rows(headings=("gene",), labels=lambda gene: (gene,)):
    return [(*headings, *SAMPLES), *((*labels(gene), *row) for gene, row in zip(GENES, VALUES.tolist(), strict=True))]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return data.getvalue()


def workbook(sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True, "default_date_format": "d-mmm"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()


def open_document(rows):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    content = (
        f'<office:document-content><table:table table:name="Counts">{body}</table:table></office:document-content>'
    )
    media_type = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": media_type, "META-INF/manifest.xml": "<manifest:manifest/>", "content.xml": content})


def hdf5(datasets, attributes=None):
    data = io.BytesIO()
    with h5py.File(data, "w") as file:
        for path, value in datasets.items():
            file[path] = np.array(value, dtype="S") if isinstance(value, tuple) else value
        for path, values in (attributes or {}).items():
            file[path].attrs.update(values)
    return data.getvalue()


def _compressed(path, matrix):
    return {f"{path}/{part}": getattr(matrix, part) for part in ("data", "indices", "indptr")}


def tenx_files(prefix=""):
    entries = [(row + 1, column + 1, VALUES[row, column]) for row, column in zip(*VALUES.nonzero(), strict=True)]
    banner = b"%%MatrixMarket matrix coordinate real general\n%a note\n"
    return {
        f"{prefix}matrix.mtx": banner + table([(*VALUES.shape, len(entries)), *entries], " "),
        f"{prefix}features.tsv.gz": gzip.compress(table((gene, f"{gene}s", "Gene Expression") for gene in GENES)),
        f"{prefix}barcodes.tsv": table(zip(SAMPLES)),
    }


def _per_sample(path, rows):
    return {path.format(sample): table(rows(VALUES[:, place])) for place, sample in enumerate(SAMPLES)}


def _quantified(path, headings, row):
    """An archive of one tool's results. In `row`, {g} is the gene and {n} its value."""

    def rows(column):
        return [(headings,), *((row.format(g=g, n=n),) for g, n in zip(GENES, column, strict=True))]

    return zipped({name: text.replace(b"|", b"\t") for name, text in _per_sample(path, rows).items()})


def _expression():
    rows = matrix_rows()
    plain = table(rows)
    pcl = matrix_rows(("YORF", "NAME", "GWEIGHT"), lambda gene: (gene, "a protein", 1))
    cdt = matrix_rows(("GID", "YORF", "NAME", "GWEIGHT"), lambda gene: (f"GENE{gene}X", gene, "a protein", 1))
    gct = matrix_rows(("id", "cluster"), lambda gene: (gene, 4))
    counts = ("Geneid", "Chr", "Start", "End", "Strand", "Length")
    salmon = ("Name", "Length", "EffectiveLength", "TPM", "NumReads")
    geo = [("!Series_title", '"A study"'), ("!Sample_characteristics_ch1", *(f'"time: {n} h"' for n in range(4)))]
    long = [(sample, row[0], sample[0], row[1 + place]) for row in rows[1:] for place, sample in enumerate(SAMPLES)]
    return {
        "tsv": plain,
        "gzip": gzip.compress(plain),
        "bzip2": bz2.compress(plain),
        "xz": lzma.compress(plain),
        "zip": zipped({"README.txt": "Counts of the heat study", "__MACOSX/._counts": "x", "counts.tsv": plain}),
        "samples in rows": table(zip(("sample", *SAMPLES), *rows[1:], strict=True), ","),
        "R": table([[f'"{sample}"' for sample in SAMPLES], *((f'"{row[0]}"', *row[1:]) for row in rows[1:])], " "),
        "decimal commas": b"Heat study;;;;\n\n" + table(rows, ";").replace(b".", b","),
        "UTF-16": plain.decode().replace("\n", "\r\n").encode("utf-16"),
        "commented header": b"# made by a script\n#" + plain,
        "totals": table([(*rows[0], "Total"), *((*row, 9) for row in rows[1:]), ("Total", 1, 2, 3, 4, 5)]),
        "two-row header": table([("", "control", "", "heated", ""), *rows, (), ("Source: our lab",)]),
        "xlsx": workbook({"Notes": [("About the heat study",)], "Counts": rows, "Empty": []}),
        "xls": XLS.read_bytes(),
        "ods": open_document(rows),
        "GEO": table([*geo, ("!series_matrix_table_begin",), *matrix_rows(("ID_REF",)), ("!series_matrix_table_end",)]),
        "GCT 1.2": table([("#1.2",), VALUES.shape, *matrix_rows(("Name", "Description"), lambda gene: (gene, "na"))]),
        "GCT 1.3": table([("#1.3",), (*VALUES.shape, 1, 1), gct[0], ("dose", "na", 0, 0, 5, 5), *gct[1:]]),
        "featureCounts": b"# Program:featureCounts\n"
        + table(matrix_rows(counts, lambda gene: (gene, 1, 5, 9, "+", 5))),
        "HTSeq": table([*rows, ("__no_feature", 9, 9, 9, 9), ("__ambiguous", 1, 1, 1, 1)]),
        "cBioPortal": table(matrix_rows(("Hugo_Symbol", "Entrez_Gene_Id"), lambda gene: (gene, 7157))),
        "PCL": table([pcl[0], ("EWEIGHT", "", "", 1, 1, 1, 1), *pcl[1:]]),
        "CDT": table([cdt[0], ("AID", "", "", "", *(f"ARRY{n}X" for n in range(4))), *cdt[1:]]),
        "long": table([("sample", "gene", "dose", "value"), *long], ","),
        "counts and TPM": table(
            [
                ("gene", *(f"{sample}_{unit}" for unit in ("TPM", "count") for sample in SAMPLES)),
                *((row[0], 1.5, 2.5, 3.5, 4.5, *row[1:]) for row in rows[1:]),
            ]
        ),
        "with test results": table(
            [
                ("gene", "logFC", "t", "B", "heat_vs_ctrl.padj", *SAMPLES, "ctrl_mean"),
                *((row[0], 1.5, 2.5, 3.5, 0.5, *row[1:], 9) for row in rows[1:]),
            ]
        ),
        "HTSeq files": tarred(_per_sample("{}.counts.txt", lambda column: zip(GENES, column, strict=True))),
        "salmon files": zipped(
            _per_sample(
                "run/{}/quant.sf",
                lambda column: [salmon, *((g, 9, 8, 7, n) for g, n in zip(GENES, column, strict=True))],
            )
            | {"run/ctrl_1/cmd_info.json": "{}"}
        ),
        "kallisto files": _quantified(
            "{}/abundance.tsv", "target_id|length|eff_length|est_counts|tpm", "{g}|9|8|{n}|7"
        ),
        "RSEM files": _quantified(
            "{}.genes.results",
            "gene_id|transcript_id(s)|length|effective_length|expected_count|TPM|FPKM",
            "{g}|t1,t2|9.00|8.00|{n}|7.00|6.00",
        ),
        "STAR files": _quantified("{}_ReadsPerGene.out.tab", "N_unmapped|9|9|9\nN_noFeature|5|6|7", "{g}|{n}|1|2"),
        "StringTie files": _quantified(
            "{}.gene_abund.tab",
            "Gene ID|Gene Name|Reference|Strand|Start|End|Coverage|FPKM|TPM",
            "{g}|{g}s|chr1|+|5|90|1.5|2.5|{n}",
        ),
        "Cufflinks files": _quantified(
            "{}/genes.fpkm_tracking",
            "tracking_id|class_code|nearest_ref_id|gene_id|gene_short_name|tss_id|locus|length|coverage|FPKM"
            "|FPKM_conf_lo|FPKM_conf_hi|FPKM_status",
            "{g}|-|-|{g}|{g}s|TSS1|chr1:5-90|-|-|{n}|0|9.5|OK",
        ),
        "10x zip": zipped(tenx_files("filtered/")),
        "10x tar": gzip.compress(tarred(tenx_files("GSM1_"))),
        "10x HDF5": hdf5(
            _compressed("matrix", sparse.csc_array(VALUES))
            | {"matrix/shape": list(VALUES.shape), "matrix/barcodes": SAMPLES, "matrix/features/id": GENES}
            | {"matrix/features/name": GENES, "matrix/features/feature_type": ("Gene Expression",) * len(GENES)}
        ),
        "10x HDF5 v2": hdf5(
            _compressed("hg19", sparse.csc_array(VALUES))
            | {
                "hg19/shape": list(VALUES.shape),
                "hg19/barcodes": SAMPLES,
                "hg19/genes": GENES,
                "hg19/gene_names": GENES,
            }
        ),
        "h5ad": hdf5(
            _compressed("X", sparse.csr_array(VALUES.T)) | {"obs/_index": SAMPLES, "var/_index": GENES},
            {"X": {"encoding-type": "csr_matrix", "shape": VALUES.T.shape}},
        ),
        "h5mu": hdf5(
            {"mod/rna/X": VALUES.T, "mod/rna/obs/_index": SAMPLES, "mod/rna/var/_index": GENES}
            | {"obs/_index": SAMPLES, "var/_index": (*GENES, "CD4 antibody")}
        ),
        "loom": hdf5({"matrix": VALUES, "row_attrs/Gene": GENES, "col_attrs/CellID": SAMPLES}),
    }


PAIRS = (("TP53", "MDM2"), ("MYC", "MAX"), ("JUN", "FOS"), ("MYC", "MDM2"))


def _interactions():
    """Each holds the physical PAIRS, among rows that do not count."""
    both_ways = [*PAIRS, *(pair[::-1] for pair in PAIRS)]
    ends = [f"{field} Interactor {end}" for field in ("Entrez Gene", "Official Symbol", "Organism ID") for end in "AB"]
    evidence = [*((*pair, "physical") for pair in both_ways), ("TP53", "JUN", "genetic"), ("FOS", "FOS", "physical")]
    types = {"physical": "psi-mi:MI:0915(physical association)", "genetic": "psi-mi:MI:0208(genetic interaction)"}
    taxon = "taxid:9606(human)|taxid:9606(Homo sapiens)"
    mitab = [
        (
            f"db:{a}",
            f"db:{b}",
            "-",
            "-",
            f"db:{a}s(gene name)",
            "-",
            *"---",
            taxon,
            taxon,
            types[kind],
            "-",
            "-",
            "intact-miscore:0.6",
        )
        for a, b, kind in evidence
    ]
    biogrid = [("#BioGRID Interaction ID", *ends, "Experimental System Type")]
    return {
        "pairs": table([*both_ways, ("FOS", "FOS")]),
        "scored pairs": table([("score", "protein_a", "protein_b"), *((0.5, *pair) for pair in PAIRS)], ","),
        "STRING": gzip.compress(
            table([("protein1", "protein2", "fusion", "combined_score"), *((*pair, 0, 700) for pair in both_ways)], " ")
        ),
        "BioGRID": zipped(
            {"BIOGRID.txt": table(biogrid + [(1, 2, 3, a, b, 9606, 9606, kind) for a, b, kind in evidence])}
        ),
        "PSI-MITAB": table(mitab),
        "STRING API": table(
            [("stringId_A", "stringId_B", "ncbiTaxonId", "score", "nscore"), *((*pair, 9606, 0.9, 0) for pair in PAIRS)]
        ),
        "HIPPIE": table((a, 11, b, 12, 0.7, "experiments:pull down") for a, b in PAIRS),
        "SIF": b"TP53 pp MDM2\nMYC pp MAX MDM2\nJUN pp FOS\nJUN pd TP53\nALONE\n",
    }


def _edges():
    """Each ranks PAIRS in order."""
    scored = [(*pair, score) for pair, score in zip(PAIRS, (4.5, 3.5, 2.5, 1.5), strict=True)]
    return {
        "DREAM": table(scored),
        "GRNBoost2": table([("", "TF", "target", "importance"), *((n, *row) for n, row in enumerate(scored))], ","),
        "GENIE3": table(
            [("regulatoryGene", "targetGene", "weight"), *((f'"{n}"', *row) for n, row in enumerate(scored))], " "
        ),
        "ARACNe-AP": table([("Regulator", "Target", "MI", "pvalue"), *((*row, 0.01) for row in scored)]),
        "BEELINE": table([("Gene1", "Gene2", "EdgeWeight"), *scored]),
    }


SPECIMENS = {
    "expression": _expression(),
    "ppi": _interactions(),
    "edges": _edges(),
    "reference": {
        "list": table([("regulator", "target"), *PAIRS, PAIRS[0]]),
        "DREAM": table([*((*pair, 1) for pair in PAIRS), ("TP53", "JUN", 0)]),
        "BEELINE": table([("Gene1", "Gene2", "Type"), *((*pair, "-") for pair in PAIRS)], ","),
        "RegulonDB": b"# A licence\n"
        + table(
            [
                ("1)regulatorId", "2)regulatorName", "3)RegulatorGeneName", "4)regulatedId", "5)regulatedName"),
                *(("RDB1", a.title(), a, "RDB2", b) for a, b in PAIRS),
            ]
        ),
        "TRRUST": table((*pair, "Repression", 22909821) for pair in PAIRS),
        "OmniPath": table(
            [("source", "target", "source_genesymbol", "target_genesymbol"), *(("P1", "P2", *pair) for pair in PAIRS)]
        ),
        "matrix": b"TP53\tMYC\tJUN\nMDM2\t1\t-1\t0\nMAX\t0\t1\t0\nFOS\t0\t0\t1\nMYC\t0\t0\t0\nJUN\t0\t0\t0\n",
    },
    "samples": {
        "sheet": b"Sample ID,Genotype,Time (min),Rep\na,wt,0,1\nb,wt,15,1\nc,ko,NA,1\n",
        "Inferelator": b"isTs\tprevCol\tdel.t\tcondName\nTRUE\tNA\tNA\ta\nTRUE\ta\t15\tb\nFALSE\tNA\tNA\tc\n",
    },
    "regulators": {
        "lines": b'"TP53"\n"MYC"\n\nNA\n',
        "pasted": b"TP53, MYC; NA",
        "heading": b"TF\nTP53\nMYC\nNA\nMYC\n",
    },
    "id_map": {
        "STRING": b"#string_protein_id\tpreferred_name\tprotein_size\n9606.P1\tTP53\t393\n9606.P2\tMYC\t439\n",
        "two columns": b"ENSG00000141510,TP53\nENSG00000136997,MYC\n",
        "GEO platform": b"^PLATFORM = GPL1\n#ID = probe\n!platform_table_begin\nID\tGene Title\tGene Symbol\n"
        b"1_at\ttumour protein\tTP53\n2_at\tan oncogene\tMYC\n!platform_table_end\n^SAMPLE = GSM1\nID_REF\tVALUE\n",
    },
    "gene_sets": {
        "GMT": b"early\tna\tTP53\tMYC\nlate\thttps://example.org\tJUN\n",
        "GMT as CSV": b"early,na,TP53,MYC\nlate,na,JUN,\n",
        "table": b"gene\tpeak\tphase\nTP53\tearly\t0.1\nMYC\tearly\t0.2\nJUN\tlate\t0.8\n",
    },
    "evidence": {
        "table": b"regulator\ttarget\tweight\nTP53\tMDM2\t2.5\nMYC\tMAX\t1\nMYC\tTP53\t0.5\n",
        "GMT without descriptions": table(
            (name, *targets, *(f"BOUND{number}" for number in range(102 - len(targets))))
            for name, *targets in (("TP53_123_CHIPSEQ", "MDM2", "SET"), ("MYC_456_CHIPSEQ", "MAX", "TP53"))
        ),
    },
    "orthologs": {
        "two columns": b"human,mouse\nTP53,Trp53\nINS,Ins1\nINS,Ins2\n",
        "BioMart": b"Gene name\tMouse gene name\tMouse homology type\t%id. target Mouse gene\n"
        b"TP53\tTrp53\tortholog_one2one\t77.4\nINS\tIns1\tortholog_one2many\t78.2\nINS\tIns2\tortholog_one2many\t81.8\n"
        b"ZNF91\t\t\t\n",
        "OrthoFinder": b"Orthogroup\tHomo_sapiens\tMus_musculus\nOG0000001\tTP53\tTrp53\nOG0000002\tINS\tIns1, Ins2\n",
        "MGI": b"DB Class Key\tCommon Organism Name\tNCBI Taxon ID\tSymbol\n1\thuman\t9606\tTP53\n"
        b"1\tmouse\t10090\tTrp53\n2\thuman\t9606\tINS\n2\tmouse\t10090\tIns1\n"
        b"3\thuman\t9606\tINS\n3\tmouse\t10090\tIns2\n",
        "Alliance": b"# Data type: Orthology\n"
        + table(
            [
                ("Gene1Symbol", "Gene1SpeciesName", "Gene2Symbol", "Gene2SpeciesName", "IsBestScore", "IsBestRevScore"),
                ("TP53", "Homo sapiens", "Trp53", "Mus musculus", "Yes", "Yes"),
                ("TP53", "Homo sapiens", "Trp63", "Mus musculus", "No", "No"),
                ("INS", "Homo sapiens", "Ins1", "Mus musculus", "No", "Yes"),
                ("Ins2", "Mus musculus", "INS", "Homo sapiens", "Yes_Adjusted", "Yes"),
            ]
        ),
    },
    "gene_table": {
        "Galaxy": b"TP53\t9.5\t1.5\t0.5\t3\t0.01\t0.02\nMYC\t7\t-1\t0.5\t-2\t0.04\t0.06\nJUN\t3\t1\t1\t1\t0.3\t1\n",
        "RNK": b"TP53\t2.5\nMYC\t0.5\nJUN\t-1.5\n",
        "lists": b"up,down\nTP53,MYC\nJUN,\n",
        "DESeq2": b'"";"log2FoldChange";"padj"\n"TP53";1,5;0,01\n"MYC";-2,25;NA\n',
    },
}


def specimens(kind):
    return list(SPECIMENS[kind])
