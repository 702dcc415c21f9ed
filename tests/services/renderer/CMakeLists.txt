diorama_test(renderer_test SOURCES *.cc USES diorama_renderer)
