# The builds of the `sanitizers` and `threads` presets, which need clang. See scripts/checks/.

set(DIORAMA_SANITIZERS "" CACHE STRING "What to pass to -fsanitize=, such as address,undefined")
if(NOT DIORAMA_SANITIZERS)
  return()
endif()

add_compile_options(-fsanitize=${DIORAMA_SANITIZERS} -fno-sanitize=vptr -fno-omit-frame-pointer)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=${DIORAMA_SANITIZERS})
# One precompiled header serves every level of optimisation, and ccache may keep it.
add_compile_options("SHELL:-Xclang -fno-validate-pch" "SHELL:-Xclang -fno-pch-timestamp")
# Warnings are the business of the release build and of clang-tidy.
set(DIORAMA_WARNINGS -w)

function(diorama_tune_sanitized_libraries)
  if(NOT DIORAMA_SANITIZERS MATCHES address)
    return()
  endif()
  # Unoptimised code compiles in a third of the time, and hides no access from the sanitizers.
  # These libraries compute too much for that.
  foreach(name assets common common_decimation common_mesh common_space mediator_planner placer
               renderer)
    target_compile_options(diorama_${name} PRIVATE -O1)
  endforeach()

  # These hold parsers, and tell libFuzzer which branches an input took.
  foreach(name assets cli common expander expander_import mediator
               mediator_adapters mediator_brief mediator_learning mediator_pddl platform platform_access
               platform_backup platform_bus platform_http platform_json platform_rpc
               platform_telemetry)
    target_compile_options(diorama_${name} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
endfunction()
cmake_language(DEFER CALL diorama_tune_sanitized_libraries)
