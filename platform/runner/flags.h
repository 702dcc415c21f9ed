#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace diorama {

// One setting of a server. `--max-jobs` is also the environment variable DIORAMA_MAX_JOBS.
struct Flag {
  std::string name;   // "--max-jobs"
  std::string value;  // What it takes, as help shows it: "N". Empty for a switch.
  std::string help;   // With the default.
  // INVALID_ARGUMENT names the flag and what it takes.
  std::function<absl::Status(const std::string&)> set;
};

using Flags = std::vector<Flag>;

Flags Join(Flags first, const Flags& second);

// Each writes to `target`, whose value now is the default.
Flag TextFlag(std::string name, std::string value, const std::string& help, std::string& target);
Flag NumberFlag(std::string name, const std::string& help, int low, int high, int& target);
// As a variable it takes true or false, 1 or 0, yes or no.
Flag SwitchFlag(std::string name, std::string help, bool& target);
Flag SecondsFlag(std::string name, const std::string& help, std::chrono::milliseconds& target);

// "DIORAMA_MAX_JOBS" for "--max-jobs".
std::string VariableOf(const std::string& flag);

// Sets each flag to what `given` has for its name, or else to its environment variable.
absl::Status SetFlags(const Flags& flags,
                      const std::function<std::optional<std::string>(const std::string&)>& given);

}  // namespace diorama
