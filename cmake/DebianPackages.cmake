# `cpack` in the build folder makes diorama_*.deb, libdiorama0_*.deb and libdiorama-dev_*.deb.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME diorama)
set(CPACK_PACKAGE_CONTACT "The Diorama project" CACHE STRING "The packages' Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "furnished, walkable 3D rooms from a word")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME diorama)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_RUNTIME_DESCRIPTION
    "The diorama command, the gateway and six workers, with their data and web pages.")
# The libraries are read from the programs. These four hold files that they open.
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_DEPENDS
    "fonts-dejavu-core, libcurl4, sweethome3d-furniture, wordnet-base")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SUGGESTS "redis-server (>= 5:7.0)")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libdiorama0)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The C library. It reads a bundle, or the data of diorama.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_RECOMMENDS diorama)

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libdiorama-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION
    "The C library's header, the .proto files and C++ client stubs.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_RECOMMENDS "libdiorama0 (= ${PROJECT_VERSION})")
# gRPC's own CMake package fails without its plugins.
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS
    "libgrpc++-dev, libprotobuf-dev (>= ${Protobuf_VERSION}), protobuf-compiler-grpc")

include(CPack)
