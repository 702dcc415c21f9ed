diorama_test(pipeline_test SOURCES *.cc USES diorama_embedded diorama_pipeline_batch)
