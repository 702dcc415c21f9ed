# The pages, which the gateway finds in share/diorama/web beside its own bin folder.

option(DIORAMA_WEB "Build the web pages, which needs Node.js" ON)
find_program(DIORAMA_NODE node)
find_program(DIORAMA_NPM npm)
if(NOT DIORAMA_WEB OR NOT DIORAMA_NODE OR NOT DIORAMA_NPM)
  message(STATUS "The web pages are not built: that needs Node.js, npm and DIORAMA_WEB=ON")
  add_custom_target(web)
  return()
endif()

set(pages ${PROJECT_BINARY_DIR}/share/diorama/web)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.ts *.css *.html *.jpg *.json *.svg
     ${PROJECT_SOURCE_DIR}/data/knowledge/general/*.facts)
add_custom_command(
  OUTPUT ${pages}/studio/index.html
  COMMAND scripts/install-npm
  COMMAND ${DIORAMA_NODE} node_modules/vite/bin/vite.js build web --outDir ${pages} --logLevel warn
  DEPENDS ${sources} ${PROJECT_SOURCE_DIR}/package-lock.json ${PROJECT_SOURCE_DIR}/scripts/web-space
          ${PROJECT_SOURCE_DIR}/common/space/geometry.h ${PROJECT_SOURCE_DIR}/common/space/measures.h
          ${PROJECT_SOURCE_DIR}/services/expander/inventory/direction.cc
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Building the web pages")
add_custom_target(web ALL DEPENDS ${pages}/studio/index.html)
install(DIRECTORY ${pages} DESTINATION share/diorama COMPONENT runtime)
