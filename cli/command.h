// A command is data: its words, its parameters and the function that runs it. Only main.cc parses
// a command line, because CLI11's header is slow to compile, and completion reads the same table.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace diorama::cli {

struct Parameter {
  // "--seed" for a flag; "PROMPT" for a positional.
  std::string name;
  // What a flag takes, as help shows it: "N". Empty for a switch.
  std::string value;
  std::string help;
  bool required = false;
  // A positional that takes all remaining words, or a flag that may be repeated.
  bool many = false;

  bool is_flag() const { return name.starts_with("-"); }
};

using Parameters = std::vector<Parameter>;

Parameters operator+(Parameters first, const Parameters& second);

// What the user gave, by parameter name. Errors are INVALID_ARGUMENT and name the flag.
class Arguments {
 public:
  explicit Arguments(std::map<std::string, std::vector<std::string>> given)
      : given_(std::move(given)) {}

  bool Has(const std::string& name) const { return given_.contains(name); }

  // Each value; none if it was not given.
  std::vector<std::string> All(const std::string& name) const;

  // Its values, joined by spaces.
  std::string Text(const std::string& name, const std::string& otherwise = "") const;

  // The items of "a,b,c", trimmed and in lower case.
  std::vector<std::string> List(const std::string& name) const;

  absl::StatusOr<int64_t> Integer(const std::string& name, int64_t low, int64_t high,
                                  int64_t otherwise) const;

 private:
  std::map<std::string, std::vector<std::string>> given_;
};

struct Command {
  std::string name;
  std::string summary;
  Parameters parameters;
  // Prints results to stdout and messages to stderr. An error becomes one line and an exit status:
  // NOT_FOUND 1, INVALID_ARGUMENT 2, any other 3. Unset for a command that only groups others.
  std::function<absl::Status(const Arguments&)> run;
  std::vector<Command> subcommands;
};

}  // namespace diorama::cli
