#!/usr/bin/env bash
# The paper's six models. Usage: conditional_paper.sh DATA [ENCODER...]. Run it again to resume.
set -euo pipefail
data=$1
shift
results="$(dirname "$0")/results"

run() {
  emocause crossval --data "$data" --preset "conditional-$1" --protocol "$2" --folds "$3" -n "$4" \
    -o "$results/conditional-$1-$2${5:-}"
}

for encoder in ${@:-bilstm concat attention}; do
  run "$encoder" paper 1,5,9 2
  run "$encoder-pam" paper 1,5,9 2
  run "$encoder" paper 1 1 -n1
  if [ "$encoder" = bilstm ]; then
    run bilstm grouped 1,5,9 2
    run bilstm-pam grouped 1,5,9 2
  fi
done
