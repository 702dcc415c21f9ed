diorama_test(expander_test SOURCES *.cc USES diorama_expander_import)
