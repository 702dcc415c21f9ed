diorama_program(sessions_bench SOURCES *.cc USES diorama_mediator)
