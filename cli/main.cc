#include "cli/command_line.h"
#include "cli/commands/commands.h"
#include "cli/server_access.h"
#include "services/gateway/pipeline/versions.h"

int main(int argc, char** argv) {
  return diorama::cli::RunCommandLine(WithServerAccess(diorama::cli::DioramaCommand()),
                                      diorama::gateway::GeneratorVersion(), argc, argv);
}
