diorama_test(placer_test SOURCES *.cc USES diorama_placer)
