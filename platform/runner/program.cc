#include "platform/runner/program.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <iostream>

namespace diorama {

int RunProgram(const std::string& summary, int argc, char** argv, const Flags& flags,
               const std::function<absl::Status()>& run) {
  CLI::App app(summary, program_invocation_short_name);
  app.set_version_flag("--version", DIORAMA_VERSION);
  app.footer("Each flag is also an environment variable: --redis is DIORAMA_REDIS.");
  for (const Flag& flag : flags) {
    CLI::Option* option = flag.value.empty() ? app.add_flag(flag.name) : app.add_option(flag.name);
    option->description(flag.help)->type_name(flag.value)->take_last();
  }
  absl::Status status;
  try {
    app.parse(argc, argv);
    status = SetFlags(flags, [&](const std::string& name) -> std::optional<std::string> {
      if (app.count(name) == 0) return std::nullopt;
      return app[name]->results().back();
    });
  } catch (const CLI::Success& asked) {
    return app.exit(asked);
  } catch (const CLI::ParseError& error) {
    status = absl::InvalidArgumentError(std::string(error.what()) + "; see --help");
  }
  if (status.ok()) status = run();
  if (status.ok()) return 0;
  std::cerr << program_invocation_short_name << ": " << status.message() << "\n";
  return absl::IsInvalidArgument(status) ? 2 : 3;
}

}  // namespace diorama
