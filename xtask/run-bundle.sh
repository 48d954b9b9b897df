#!/usr/bin/env bash
# Runs the bundled tests and benchmarks: `run` for all the stages, or `run STAGE...`.
set -uo pipefail
cd "$(dirname "$0")"

# Every Rust test, the GPU's and the slow ones too.
stage_test() {
    ./isorand check || return
    for tests in ./test-*; do
        "$tests" --include-ignored --quiet || return
    done
    ./rust-kernel
}

# Every kernel under NVIDIA's memory, race and barrier checkers. Left out are the tests of sheer
# size and those that provoke errors from the driver on purpose.
stage_sanitize() {
    for tool in memcheck racecheck synccheck initcheck; do
        compute-sanitizer --tool "$tool" --error-exitcode 1 ./test-suite --ignored --quiet \
            known_answers::gpu layouts:: states:: sequences::any_layout sequences::property \
            shards::every array_draws::array_draws_follow array_draws::sobol \
            array_parameters::arrays_on_the_device || return
    done
}

stage_bench() {
    ./isorand-bench
}

with_wheel() {
    [ -d site ] || python3 -m pip install --quiet --no-index --no-deps --target site wheel/*.whl
    PYTHONPATH="$PWD/site${PYTHONPATH:+:$PYTHONPATH}" python3 "$@"
}

stage_python_test() {
    with_wheel -m pytest --quiet
}

stage_python_bench() {
    with_wheel benches/run.py
}

[ $# -gt 0 ] || set -- test sanitize bench python-test python-bench
failed=()
for stage in "$@"; do
    "stage_${stage//-/_}" || failed+=("$stage")
done
if [ ${#failed[@]} -gt 0 ]; then
    echo "failed: ${failed[*]}" >&2
    exit 1
fi
