// A fuzz target gives any bytes to a parser, and checks what must hold whatever they are.
// `scripts/check fuzz` runs each under libFuzzer, and replay_test.cc runs each on its seeds.
#pragma once

#include <filesystem>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace diorama::fuzz {

struct Target {
  // Also of its folder in seeds/, and of its file in dictionaries/ if it has one.
  std::string name;
  // Whether the parser accepted them.
  bool (*run)(const std::string& bytes);
  // For a binary format, in place of files.
  std::vector<std::string> (*make_seeds)() = nullptr;
};

using Targets = std::vector<Target>;

// Each is in the file of its name.
Targets AssetTargets();
Targets KnowledgeTargets();
Targets MessageTargets();
Targets ServerTargets();
Targets StoryTargets();
Targets TableTargets();

Targets AllTargets();
std::vector<std::string> SeedsOf(const Target& target);

// Ends the process, as libFuzzer needs, unless it `holds`.
void Require(bool holds, std::string_view detail = "",
             std::source_location where = std::source_location::current());

// Whether `status` is OK. If not, it must blame the input in valid text that mentions `source`.
bool Accepted(const absl::Status& status, std::string_view source = "",
              std::source_location where = std::source_location::current());

// For parsers that take a path. It is in a folder that lasts as long as the process.
std::filesystem::path AsFile(const std::string& name, std::string_view bytes);

// The pieces between lines of "====", for targets that take several files. At least `count`.
std::vector<std::string> Pieces(const std::string& bytes, size_t count);

}  // namespace diorama::fuzz
