#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
# Zip it with run_autograder and a Linux build of foothold: see docs/teachers/grading.md.
set -euo pipefail

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
  bubblewrap python3 default-jdk-headless g++ make cmake

# A zip made on Windows loses the permission to run. Only root may run this copy, so no bot can ask it for moves.
chmod 700 /autograder/source/foothold
/autograder/source/foothold --version
