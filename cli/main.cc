#include "cli/command_line.h"
#include "cli/commands/commands.h"
#include "cli/server_access.h"
#include "pipeline/versions.h"

int main(int argc, char** argv) {
  return diorama::cli::RunCommandLine(WithServerAccess(diorama::cli::DioramaCommand()),
                                      diorama::pipeline::GeneratorVersion(), argc, argv);
}
