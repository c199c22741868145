"""What biologists call their columns. Each pattern is matched against a whole plain heading."""

SYMBOL = (
    r"(approved|official|hgnc|hugo|mgi|prgene)?(gene)?(symbol|sym)s?|(external|preferred|associated)(gene)?name"
    r"|(gene|feature)(short)?names?|hugo"
)
"""'Gene Symbol', 'hgnc_symbol', 'external_gene_name'."""
GENE = (
    r"(ensembl|entrez|ncbi|hgnc|pr)?(gene|transcript|protein|probe|probeset|feature|locus|tracking)s?(stable)?"
    r"(id|ids|identifier|name|names|tag|accession)?(version)?|ensembl(id)?|entrez(id)?|idref|y?orf(id|name)?|uid|uniqid"
    r"|systematicname|(uniprot|refseq)\w*|accession|targetid|mirna(id)?|" + SYMBOL
)
"""Any name of a gene: 'Gene stable ID', 'ID_REF', 'locus_tag', or a symbol."""
ALIAS = r"(alias|synonym|prev|previous)(es|s)?(symbols?|names?)?|genesynonyms?"
"""'Synonyms', 'prev_symbol'."""
SAMPLE = (
    r"sample(id|name|label|identifier)?s?|condname|(cell)?barcodes?|cell(id|name)?s?|library(id|name)?"
    r"|(array|run|patient|subject|specimen)(id|name)?s?|geoaccession|gsm|obs(names)?"
)
"""'Sample ID', 'barcode', 'geo_accession'."""
NAME = r"id|ids|name|names|identifier|index|rownames?|unnamed0|x"
"""Of a gene or a sample alike: 'id', pandas' 'Unnamed: 0', R's 'X'."""
REGULATOR = r"(regulator|tf|transcriptionfactor|regulatorygene|source)s?(gene)?(id|name|symbol)?s?"
"""'TF', 'regulatoryGene', 'source_genesymbol'."""
TARGET = r"(target|regulated)(gene)?s?(id|name|symbol)?s?"
"""'Target', 'regulatedName'."""
REGULATOR_NAME = r"(regulator|tf|source)gene(name|symbol)|nametf"
"""The regulator's symbol, beside an accession: 'source_genesymbol', TFLink's 'Name.TF'."""
TARGET_NAME = r"(target|regulated)(gene)?(name|symbol)|nametarget"
"""'target_genesymbol', 'Name.Target'."""
_END = (
    r"(official)?(protein|prot|gene|node|interactor|partner|symbol|id|name|orf|uniprot|ensembl"
    r"|string|preferred|item|v)(id|name|symbol)?"
)
FIRST_END = rf"{_END}[1a](id|name|symbol)?|from|bait(gene|id|name)?"
"""Of a pair without a direction: 'protein1', 'Gene A', 'bait'."""
SECOND_END = rf"{_END}[2b](id|name|symbol)?|to|prey(gene|id|name)?"
"""'protein2', 'Gene B', 'prey'."""
SCORE = (
    r"(combined|confidence|edge|interaction|saint)?(score|weight)"
    r"|importance|confidence|mi|mutualinformation|probability|pint"
)
"""'combined_score', 'EdgeWeight', 'importance'."""
GROUP = r"(gene)?(group|set)(name|id)?|gsname|(pathway|term|complex|module)(name|id)?|phase|peak|cluster|category|class"
"""Of genes: 'gs_name', 'pathway', 'phase'."""
FOLD_CHANGE = r"(avg|shrunken)?log2?f(old)?c(hange)?s?|log2ratio|lfc|l2fc|avgdiff"
"""'log2FoldChange', 'logFC', 'avg_log2FC', 'logfoldchanges'."""
STATISTIC = rf"{FOLD_CHANGE}|foldchange|padj|adjpval|fdr|pval(ue)?"
"""What gives away a table of results: a fold change, 'padj', 'P.Value'."""
DIRECTION = r"direction|regulat(ion|ed)|sign|change|up(or)?down\w*|trend|diffexpressed"
"""Of a column that says whether each gene went up or down."""
