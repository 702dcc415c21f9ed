# Language level, warnings, and the tools that speed up a build where they are installed.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Fused multiply-adds round differently, and a seed must give the same bytes on every machine.
add_compile_options(-ffp-contract=off)
# Lets a square root be one instruction. No result changes.
add_compile_options(-fno-math-errno)
# The same objects make the programs and libdiorama, which exports none of them.
add_compile_options(-fPIC -fno-semantic-interposition)
# Some libraries ask for these, and a precompiled header serves only files with its own flags.
add_compile_options(-pthread)
add_compile_definitions(_FILE_OFFSET_BITS=64)

set(DIORAMA_WARNINGS -Wall -Wextra -Wshadow -Wno-missing-field-initializers -Werror
    -Wno-error=invalid-pch)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ 12 raises these wrongly inside std::string and std::optional (GCC bugs 105329 and 80635).
  list(APPEND DIORAMA_WARNINGS -Wno-restrict -Wno-maybe-uninitialized)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/Sanitizers.cmake)

find_program(CCACHE ccache)
if(CCACHE)
  # With a base folder, checkouts in different places share their results.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
      CCACHE_SLOPPINESS=pch_defines,time_macros
      CCACHE_INODECACHE=1 ${CCACHE})
endif()

find_program(MOLD mold)
if(MOLD)
  add_link_options(-fuse-ld=mold)
endif()
add_link_options(LINKER:--as-needed)
