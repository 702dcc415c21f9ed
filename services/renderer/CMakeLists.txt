find_package(embree 3 CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
find_library(RECAST Recast REQUIRED)

diorama_library(diorama_renderer
  SOURCES *.cc engine/*.cc land/*.cc map/*.cc picture/*.cc shell/*.cc
  EXCEPT main.cc
  USES diorama_common_decimation diorama_common_space diorama_platform diorama_platform_json
       diorama_proto embree meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json PkgConfig::draco ${RECAST}
       TBB::tbb)
diorama_program(diorama-renderer SOURCES main.cc USES diorama_renderer diorama_platform_runner)
