diorama_program(scene_bench SOURCES *.cc USES diorama_embedded diorama_platform_json)
add_dependencies(scene_bench diorama)
