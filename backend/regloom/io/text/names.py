"""What biologists call their columns. Each pattern is matched against a whole plain heading."""

SYMBOL = (
    r"(approved|official|hgnc|hugo|mgi|prgene)?(gene)?(symbol|sym)s?|(external|preferred|associated)(gene)?name"
    r"|(gene|feature)(short)?names?|hugo"
)
GENE = (
    r"(ensembl|entrez|ncbi|hgnc|pr)?(gene|transcript|protein|probe|probeset|feature|locus|tracking)s?(stable)?"
    r"(id|ids|identifier|name|names|tag|accession)?(version)?|ensembl(id)?|entrez(id)?|idref|y?orf(id|name)?|uid|uniqid"
    r"|systematicname|(uniprot|refseq)\w*|accession|targetid|mirna(id)?|" + SYMBOL
)
ALIAS = r"(alias|synonym|prev|previous)(es|s)?(symbols?|names?)?|genesynonyms?"
SAMPLE = (
    r"sample(id|name|label|identifier)?s?|condname|(cell)?barcodes?|cell(id|name)?s?|library(id|name)?"
    r"|(array|run|patient|subject|specimen)(id|name)?s?|geoaccession|gsm|obs(names)?"
)
NAME = r"id|ids|name|names|identifier|index|rownames?|unnamed0|x"
REGULATOR = r"(regulator|tf|transcriptionfactor|regulatorygene|source)s?(gene)?(id|name|symbol)?s?"
TARGET = r"(target|regulated)(gene)?s?(id|name|symbol)?s?"
REGULATOR_NAME = r"(regulator|tf|source)gene(name|symbol)|nametf"
TARGET_NAME = r"(target|regulated)(gene)?(name|symbol)|nametarget"
_END = (
    r"(official)?(protein|prot|gene|node|interactor|partner|symbol|id|name|orf|uniprot|ensembl"
    r"|string|preferred|item|v)(id|name|symbol)?"
)
FIRST_END = rf"{_END}[1a](id|name|symbol)?|from|bait(gene|id|name)?"
SECOND_END = rf"{_END}[2b](id|name|symbol)?|to|prey(gene|id|name)?"
SCORE = (
    r"(combined|confidence|edge|interaction|saint)?(score|weight)"
    r"|importance|confidence|mi|mutualinformation|probability|pint"
)
GROUP = r"(gene)?(group|set)(name|id)?|gsname|(pathway|term|complex|module)(name|id)?|phase|peak|cluster|category|class"
FOLD_CHANGE = r"(avg|shrunken)?log2?f(old)?c(hange)?s?|log2ratio|lfc|l2fc|avgdiff"
STATISTIC = rf"{FOLD_CHANGE}|foldchange|padj|adjpval|fdr|pval(ue)?"
DIRECTION = r"direction|regulat(ion|ed)|sign|change|up(or)?down\w*|trend|diffexpressed"
"""Of a column that says whether each gene went up or down."""
