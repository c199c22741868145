#!/bin/sh
# Install the programs that regloom is timed against into benchmarks/.peers. Needs micromamba and `make test`.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
peers="$here/../.peers"
uv="$here/../../.venv/bin/uv"

"$uv" venv --allow-existing --python 3.11 "$peers/python"
"$uv" pip install --python "$peers/python" --requirements "$here/requirements.txt"
# Inferelator needs NumPy 2, which arboreto cannot use.
"$uv" venv --allow-existing --python 3.11 "$peers/inferelator"
"$uv" pip install --python "$peers/inferelator" inferelator==0.6.4 'numpy>=2,<2.3' 'pandas>=2.2.3,<2.3'
"$uv" venv --allow-existing --python 3.11 "$peers/decoupler"
"$uv" pip install --python "$peers/decoupler" decoupler==2.2.0 scanpy==1.11.5
"$uv" venv --allow-existing --python 3.11 "$peers/scanners"
"$uv" pip install --python "$peers/scanners" memelite==0.5.0 MOODS-python==1.9.4.1
micromamba create --yes --prefix "$peers/r" --channel conda-forge r-genenet r-glasso r-parmigene r-bnlearn
