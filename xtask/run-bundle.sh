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
    local tests=(layouts::long_fills layouts::any_length known_answers::gpu shards::every states::
        sequences::any_layout sequences::property array_draws::array_draws array_draws::sobol
        array_parameters::arrays_on_the_device addressing::a_guide_table)
    for command in "${tests[@]/#/./test-suite }" ./test-graphs; do
        printf -- "--tool %s $command --ignored -q --test-threads 1\n" {mem,race,sync,init}check
    done | xargs -L 1 -P "$(nproc)" compute-sanitizer --error-exitcode 1 || return
    # The profiler names each kernel at its first launch.
    for command in "./test-suite ${tests[*]}" ./test-graphs; do
        ncu --clock-control none --metrics launch__grid_size --kernel-id :::1 $command --ignored -q ||
            return
    done >launches.txt
    ! grep -vxFf <(grep -oP '^  \K\w+(?= \()' launches.txt) kernels.txt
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
