# What `cmake --install` puts under a prefix. Programs find share/diorama from their own path, so
# the folders' names are fixed and the whole may be moved.

include(CMakePackageConfigHelpers)

set(programs diorama diorama-assets diorama-expander diorama-gateway diorama-mediator
    diorama-placer diorama-relations diorama-renderer)
install(TARGETS ${programs} DESTINATION bin COMPONENT runtime)
install(DIRECTORY data DESTINATION share/diorama COMPONENT runtime)
install(DIRECTORY docs examples DESTINATION share/doc/diorama COMPONENT runtime)
install(FILES README.md LICENSE DESTINATION share/doc/diorama COMPONENT runtime)

# Installs what `diorama completion SHELL` prints, as `name` in each of the other arguments.
function(diorama_install_completion shell name)
  set(script ${PROJECT_BINARY_DIR}/completion.${shell})
  add_custom_command(OUTPUT ${script} COMMAND diorama completion ${shell} > ${script}
                     DEPENDS diorama)
  set(completions ${completions} ${script} PARENT_SCOPE)
  foreach(folder IN LISTS ARGN)
    install(FILES ${script} DESTINATION ${folder} RENAME ${name} COMPONENT runtime)
  endforeach()
endfunction()
diorama_install_completion(bash diorama share/bash-completion/completions)
diorama_install_completion(fish diorama.fish share/fish/vendor_completions.d)
# Zsh looks in the first under /usr/local, and Debian's in the second under /usr.
diorama_install_completion(zsh _diorama share/zsh/site-functions share/zsh/vendor-completions)

# For find_package(Diorama).
set(package lib/cmake/Diorama)
set_target_properties(diorama_proto PROPERTIES EXPORT_NAME Messages)
set_target_properties(diorama_proto_grpc PROPERTIES EXPORT_NAME Client)
install(TARGETS diorama_proto diorama_proto_grpc EXPORT DioramaTargets
        ARCHIVE DESTINATION lib COMPONENT development INCLUDES DESTINATION include)
install(DIRECTORY proto/diorama ${PROJECT_BINARY_DIR}/proto/diorama DESTINATION include
        COMPONENT development FILES_MATCHING PATTERN *.proto PATTERN *.h)
install(EXPORT DioramaTargets NAMESPACE Diorama:: DESTINATION ${package} COMPONENT development)
install(TARGETS libdiorama EXPORT DioramaLibrary INCLUDES DESTINATION include
        LIBRARY DESTINATION lib COMPONENT library NAMELINK_COMPONENT development)
install(EXPORT DioramaLibrary NAMESPACE Diorama:: DESTINATION ${package} COMPONENT development)
install(FILES bindings/c/diorama.h DESTINATION include COMPONENT development)
install(FILES bindings/csharp/Diorama.cs DESTINATION share/diorama/csharp COMPONENT development)
install(FILES ${PROJECT_BINARY_DIR}/bindings/diorama.pc DESTINATION lib/pkgconfig
        COMPONENT development)
configure_package_config_file(cmake/DioramaConfig.cmake.in DioramaConfig.cmake
                              INSTALL_DESTINATION ${package})
write_basic_package_version_file(DioramaConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/DioramaConfig.cmake
              ${PROJECT_BINARY_DIR}/DioramaConfigVersion.cmake
        DESTINATION ${package} COMPONENT development)

# All that the above needs, without the tests and benchmarks.
add_custom_target(installable ALL DEPENDS ${completions})
add_dependencies(installable ${programs} diorama_proto_grpc libdiorama web)
