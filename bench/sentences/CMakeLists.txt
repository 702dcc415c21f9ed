diorama_program(sentences_bench SOURCES *.cc USES diorama_mediator)
