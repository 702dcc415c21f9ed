diorama_test(cli_test SOURCES *.cc USES diorama_cli)
