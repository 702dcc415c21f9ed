diorama_test(mediator_test SOURCES *.cc USES diorama_mediator)
target_compile_definitions(mediator_test PRIVATE DIORAMA_STORIES="${PROJECT_SOURCE_DIR}/data/stories"
  DIORAMA_DOCS="${PROJECT_SOURCE_DIR}/docs" DIORAMA_MANOR="${CMAKE_CURRENT_SOURCE_DIR}/manor")
