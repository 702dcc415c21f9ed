#include "cli/command_line.h"
#include "cli/commands/commands.h"
#include "services/gateway/pipeline/versions.h"

int main(int argc, char** argv) {
  return diorama::cli::RunCommandLine(diorama::cli::DioramaCommand(),
                                      diorama::gateway::GeneratorVersion(), argc, argv);
}
