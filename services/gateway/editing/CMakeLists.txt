diorama_library(diorama_gateway_editing SOURCES *.cc USES diorama_gateway_pipeline glm::glm)
