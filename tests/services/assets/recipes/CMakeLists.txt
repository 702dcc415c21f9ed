diorama_test(recipes_test SOURCES *.cc USES diorama_assets)
# It visits every triangle of every recipe.
set_source_files_properties(measures.cc PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
