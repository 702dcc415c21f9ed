diorama_library(diorama_assets_recipes SOURCES *.cc USES diorama_common diorama_common_mesh)
