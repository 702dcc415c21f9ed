diorama_library(diorama_platform_backup SOURCES *.cc USES diorama_platform_runner)
