"""The genes that report how many cells are dividing.

Almost any treatment speeds or slows division, and then hundreds of these genes move together. Their regulators, such
as E2F4 and FOXM1, outscore whatever started the response unless the score allows for that.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from regloom.core.arrays import Bools, Floats
from regloom.io.tables import Names
from regloom.stats.activity import Weights, pattern, ulm

MARKERS = frozenset(
    """
    ANLN ARHGAP11A ASF1B ASPM ATAD2 ATAD5 AURKA AURKB BARD1 BIRC5 BLM BORA BRCA1 BRCA2 BRIP1 BUB1 BUB1B CCNA2 CCNB1
    CCNB2 CCNE1 CCNE2 CCNF CDC20 CDC25A CDC25C CDC45 CDC6 CDC7 CDCA2 CDCA3 CDCA5 CDCA7 CDCA8 CDK1 CDK2 CDKN2C CDKN3 CDT1
    CENPA CENPE CENPF CENPH CENPI CENPK CENPM CENPN CENPU CENPW CEP55 CHAF1A CHAF1B CHEK1 CIT CKAP2 CKAP2L CKS1B CKS2
    CLSPN DBF4 DEPDC1 DEPDC1B DHFR DIAPH3 DLGAP5 DNA2 DSCC1 DTL DUT E2F1 E2F2 E2F7 E2F8 ECT2 ERCC6L ESCO2 ESPL1 EXO1
    EZH2 FAM83D FANCA FANCD2 FANCI FBXO5 FEN1 FOXM1 GINS1 GINS2 GINS3 GINS4 GMNN GTSE1 H2AX H2AZ1 HASPIN HELLS HJURP
    HMGB2 HMMR INCENP IQGAP3 KIF11 KIF14 KIF15 KIF18A KIF18B KIF20A KIF20B KIF22 KIF23 KIF2C KIF4A KIFC1 KNL1 KNSTRN
    KNTC1 KPNA2 LIG1 LMNB1 MAD2L1 MASTL MCM10 MCM2 MCM3 MCM4 MCM5 MCM6 MCM7 MCM8 MELK MKI67 MND1 MSH2 MSH6 MYBL2 NASP
    NCAPD2 NCAPD3 NCAPG NCAPG2 NCAPH NDC80 NEIL3 NEK2 NUF2 NUSAP1 OIP5 ORC1 ORC6 PBK PCLAF PCNA PIMREG PKMYT1 PLK1 PLK4
    POLA1 POLA2 POLD1 POLD3 POLE POLE2 POLQ PRC1 PRIM1 PRR11 PSRC1 PTTG1 RACGAP1 RAD51 RAD51AP1 RAD54L RBL1 RFC2 RFC3
    RFC4 RFC5 RNASEH2A RPA2 RRM1 RRM2 SGO1 SGO2 SHCBP1 SKA1 SKA3 SKP2 SMC2 SMC4 SPAG5 SPC24 SPC25 STIL STMN1 TACC3 TCF19
    TICRR TIMELESS TIPIN TK1 TMPO TOP2A TOPBP1 TPX2 TRIP13 TROAP TTK TYMS UBE2C UBE2S UBE2T UHRF1 UNG USP1 WDHD1 WDR76
    WEE1 ZWILCH ZWINT
    """.split()  # noqa: SIM905
)
"""Genes of DNA replication and of mitosis, model-chosen. Other vertebrates' symbols differ only in letter case."""
_FEWEST_MARKERS = 20
_FEWEST_SETS = 5
"""With fewer sets than this to go by, a set's own targets would all be taken for genes of the cell cycle."""
_ENRICHED_FROM = 0.1
"""The correlation, across genes, between being a marker and being in a set."""


def markers_among(labels: Names) -> Bools:
    """(n_genes,) none at all if there are too few to tell how the cell cycle moves."""
    found = np.array([label.upper() in MARKERS for label in labels], dtype=bool)
    return found if found.sum() >= _FEWEST_MARKERS else np.zeros_like(found)


def likeness(markers: Bools, libraries: Sequence[Weights]) -> Floats:
    """(n_genes,) from 0 to 1: how often a gene is in the sets that are rich in markers, relative to a marker."""
    total, n_sets = np.zeros(len(markers)), 0
    for weights in libraries if markers.any() else ():
        members = pattern(weights)
        correlation = ulm(members, markers[:, None].astype(float))[:, 0] / np.sqrt(len(markers))
        rich = np.flatnonzero(correlation > _ENRICHED_FROM)
        total += sparse.csr_array(members[rich]).T @ correlation[rich] ** 2
        n_sets += len(rich)
    if n_sets < _FEWEST_SETS or not (typical := np.median(total[markers])):
        return np.zeros(len(markers))
    return np.asarray(np.minimum(total / typical, 1))
