diorama_test(placer_test SOURCES *.cc USES diorama_placer)
# It compares every pair of things in every layout.
set_source_files_properties(faults.cc PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
