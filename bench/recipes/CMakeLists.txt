diorama_program(recipes_bench SOURCES *.cc USES diorama_assets)
