diorama_program(scene_bench SOURCES *.cc USES diorama_cli)
add_dependencies(scene_bench diorama)
