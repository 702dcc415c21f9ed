diorama_program(buildings_bench SOURCES *.cc USES diorama_embedded)
