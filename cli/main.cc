#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iostream>

#include "CLI/App.hpp"
#include "CLI/Config.hpp"
#include "CLI/Formatter.hpp"
#include "absl/strings/numbers.h"
#include "cli/commands/commands.h"
#include "common/exit_status.h"
#include "common/status.h"
#include "common/words.h"
#include "platform/config/folders.h"
#include "platform/runner/flags.h"

namespace diorama::cli {
namespace {

// What its environment variable says, if it is a flag and that is set.
std::vector<std::string> FromEnvironment(const Parameter& parameter) {
  const std::string value = parameter.is_flag() ? Variable(VariableOf(parameter.name)) : "";
  if (value.empty()) return {};
  return {value};
}

void Declare(const Command& command, CLI::App& app) {
  // What is left over gets a message of ours, which can suggest a spelling.
  app.allow_extras()->require_subcommand(0, 1);
  for (const Parameter& parameter : command.parameters) {
    if (parameter.is_flag() && parameter.value.empty()) {
      app.add_flag(parameter.name)->description(parameter.help);
      continue;
    }
    CLI::Option* option = app.add_option(parameter.name)->description(parameter.help);
    option->type_name(parameter.value)
        ->required(parameter.required && FromEnvironment(parameter).empty());
    option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (parameter.many && !parameter.is_flag()) option->expected(1, -1)->allow_extra_args();
  }
  for (const Command& subcommand : command.subcommands) {
    Declare(subcommand, *app.add_subcommand(subcommand.name, subcommand.summary));
  }
}

absl::Status RefuseExtra(const std::string& word, const Command& command) {
  const bool is_flag = word.starts_with("-");
  std::vector<std::string> known;
  for (const Parameter& parameter : command.parameters) {
    if (is_flag && parameter.is_flag()) known.push_back(parameter.name);
  }
  for (const Command& subcommand : command.subcommands) {
    if (!is_flag) known.push_back(subcommand.name);
  }
  if (is_flag) known.emplace_back("--help");
  if (known.empty()) return Invalid("unexpected ", Quoted(word), "; see --help");
  const std::string name = word.substr(0, word.find('='));
  return Invalid((is_flag ? "unknown flag " : "unknown command ") + Quoted(name) +
                 SuggestOrList(name, known));
}

absl::Status Run(const Command& command, const CLI::App& app) {
  for (const std::string& word : app.remaining()) {
    if (word != "--") return RefuseExtra(word, command);
  }
  for (const Command& subcommand : command.subcommands) {
    const CLI::App& chosen = *app.get_subcommand(subcommand.name);
    if (chosen.parsed()) return Run(subcommand, chosen);
  }
  if (!command.run) {
    std::cerr << app.help();
    return Invalid("name a command");
  }
  std::map<std::string, std::vector<std::string>> given;
  for (const Parameter& parameter : command.parameters) {
    std::vector<std::string> values = app.get_option(parameter.name)->results();
    const std::string source =
        values.empty() && parameter.is_flag() ? VariableOf(parameter.name) : parameter.name;
    if (values.empty()) values = FromEnvironment(parameter);
    if (values.empty()) continue;
    bool is_on = true;
    if (parameter.is_flag() && parameter.value.empty() &&
        !absl::SimpleAtob(values.back(), &is_on)) {
      return Invalid(source + " takes true or false, not " + Quoted(values.back()));
    }
    if (!is_on) continue;
    // The last wins, so that a flag can overrule one in an alias.
    given[parameter.name] = parameter.many ? values : std::vector{values.back()};
  }
  return command.run(Arguments(std::move(given)));
}

int Report(const absl::Status& status) {
  if (status.ok()) return 0;
  std::string line(status.message());
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' '; }, ' ');
  std::cerr << "diorama: " << line << "\n";
  return ExitStatusOf(status);
}

}  // namespace
}  // namespace diorama::cli

int main(int argc, char** argv) {
  namespace cli = diorama::cli;
  // With no TZ, the C library looks for the zone again for each file that an archive lists.
  setenv("TZ", ":/etc/localtime", /*overwrite=*/0);
  const cli::Command program = cli::DioramaCommand();
  CLI::App app(program.summary, program.name);
  app.set_version_flag("--version", "diorama " DIORAMA_VERSION);
  app.footer("Each flag is also an environment variable: --token-file is DIORAMA_TOKEN_FILE.");
  cli::Declare(program, app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    return app.exit(help_or_version);
  } catch (const CLI::ParseError& error) {
    return cli::Report(diorama::Invalid(error.what(), "; see --help"));
  }
  absl::Status status = cli::Run(program, app);
  if (!std::cout.flush() || std::ferror(stdout) != 0) {
    status.Update(absl::DataLossError("cannot write to standard output"));
  }
  return cli::Report(status);
}
