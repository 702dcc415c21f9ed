diorama_program(startup_bench SOURCES *.cc USES diorama_embedded diorama_platform_json)
