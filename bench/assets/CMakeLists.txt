diorama_program(assets_bench SOURCES *.cc USES diorama_assets diorama_expander)
