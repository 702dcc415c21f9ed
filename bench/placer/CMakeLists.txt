diorama_program(placer_bench
  SOURCES *.cc
  USES diorama_embedded diorama_pipeline diorama_placer diorama_platform_json)
