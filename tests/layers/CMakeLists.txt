add_test(NAME layers COMMAND ${CMAKE_COMMAND} -D ROOT=${PROJECT_SOURCE_DIR}
                             -P ${CMAKE_CURRENT_SOURCE_DIR}/check_includes.cmake)

# Every object of the pipeline and the handlers is linked, used or not, so that any call of a
# transport from them is an undefined symbol.
get_property(handlers GLOBAL PROPERTY DIORAMA_LIBRARIES_WITHOUT_TRANSPORTS)
diorama_test(layers_test SOURCES *.cc USES ${handlers})
foreach(library IN LISTS handlers)
  set_property(TARGET layers_test PROPERTY LINK_LIBRARY_OVERRIDE_${library} WHOLE_ARCHIVE)
endforeach()
