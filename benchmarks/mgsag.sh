#!/usr/bin/env bash
# MGSAG as published, and its ablations. Usage: mgsag.sh DATA VECTORS. Run it again to resume.
set -euo pipefail
data=$1 vectors=$2
results="$(dirname "$0")/results"

run() {
  local preset=$1 suffix=$2 folds=$3
  shift 3
  emocause crossval --preset "$preset" --folds "$folds" "${@/#/--set=}" --jobs 2 \
    --data "$data" --vectors "$vectors" -o "$results/$preset$suffix"
}

for preset in mgsag mgsag-bert; do
  run $preset "" 1,2,3,4,5,6,7,8,9,10
  run $preset -printed 1,5,9 eq4=printed eq6=printed eq8=printed
done
run mgsag -no-keyword-graph 1,5,9 keyword_graph=false
run mgsag -no-clause-graph 1,5,9 clause_graph=false
run mgsag -no-graphs 1,5,9 keyword_graph=false clause_graph=false
run mgsag -pair-loss-only 1,5,9 auxiliary_losses=false
run mgsag -no-emotion-words 1,5,9 emotion_words=false
run mgsag -no-textrank 1,5,9 textrank=false
run mgsag -random-keywords 1,5,9 keyword_vectors=random
run mgsag -position 1,5,9 window=3
