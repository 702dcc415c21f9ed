diorama_test(recipes_test SOURCES *.cc USES diorama_assets)
