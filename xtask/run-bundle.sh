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
    local tests=(./test-suite --ignored --quiet known_answers::gpu states:: shards::every
        layouts::any_length layouts::long_fills sequences::any_layout sequences::property
        array_draws::array_draws array_draws::sobol array_parameters::arrays_on_the_device)
    local jobs=()
    for tool in memcheck racecheck synccheck initcheck; do
        compute-sanitizer --tool "$tool" --error-exitcode 1 "${tests[@]}" &
        jobs+=($!)
    done
    for job in "${jobs[@]}"; do
        wait "$job" || return
    done
    # The profiler names each kernel at its first launch.
    ncu --clock-control none --metrics launch__grid_size --kernel-id :::1 "${tests[@]}" >launches.txt
    ! grep -vxFf <(grep -oP '^  \K\w+(?= \()' launches.txt) kernels.txt | sed 's/^/never ran: /' | grep .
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
