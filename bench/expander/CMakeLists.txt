diorama_program(expander_bench SOURCES *.cc USES diorama_expander_import)
