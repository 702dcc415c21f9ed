diorama_test(recipes_test SOURCES *.cc USES diorama_assets_recipes diorama_platform)
