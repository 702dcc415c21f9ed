# What the checks that run under sanitizers share.
# shellcheck shell=bash

# Debian's gRPC and protobuf are not instrumented, and share Abseil's inline code with ours.
export ASAN_OPTIONS=allow_user_poisoning=0:detect_stack_use_after_return=1
export UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1
export LSAN_OPTIONS="suppressions=$PWD/scripts/checks/leaks.supp:print_suppressions=0"
export TSAN_OPTIONS="suppressions=$PWD/scripts/checks/threads.supp"
# They look for that of their own version, which comes with all of LLVM.
export ASAN_SYMBOLIZER_PATH=/usr/bin/llvm-symbolizer TSAN_SYMBOLIZER_PATH=/usr/bin/llvm-symbolizer

# usage: build_sanitized PRESET [TARGET...]
build_sanitized() {
  scripts/install test sanitizers
  if [[ ! -f build-$1/build.ninja ]]; then cmake --preset "$1" --log-level=WARNING >&2; fi
  ninja -C "build-$1" -j "${JOBS:-$(nproc)}" "${@:2}" >&2
}

# Reports go to files, since a test may not look at how a server ended.
#
# usage: test_sanitized PRESET [CTEST FLAG...]
test_sanitized() {
  local reports=$PWD/build-$1/reports status=0
  local to_file=":log_path=$reports/report"
  rm -rf "$reports"
  mkdir "$reports"
  ASAN_OPTIONS+=$to_file UBSAN_OPTIONS+=$to_file TSAN_OPTIONS+=$to_file \
    ctest --test-dir "build-$1" --output-on-failure --no-tests=error --no-label-summary \
    --parallel "${JOBS:-$(nproc)}" "${@:2}" || status=$?
  if [[ -z $(ls "$reports") ]]; then return $status; fi
  tail -n +1 "$reports"/*
  return 1
}
