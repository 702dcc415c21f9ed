#include "tests/fuzz/target.h"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <set>

#include "absl/strings/str_split.h"
#include "common/utf8.h"
#include "platform/files/files.h"
#include "tests/support/scratch_folder.h"

namespace diorama::fuzz {

Targets AllTargets() {
  Targets all;
  for (const Targets& some : {TableTargets(), MessageTargets(), KnowledgeTargets(), StoryTargets(),
                              AssetTargets(), ServerTargets()}) {
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

std::vector<std::string> SeedsOf(const Target& target) {
  constexpr size_t kMaxSeedBytes = 1 << 20;
  std::vector<std::string> seeds;
  if (target.make_seeds != nullptr) seeds = target.make_seeds();
  std::error_code none;
  const std::filesystem::directory_iterator folder(DIORAMA_SEEDS "/" + target.name, none);
  for (const auto& path : std::set<std::filesystem::path>(begin(folder), end(folder))) {
    seeds.push_back(ReadFile(path, kMaxSeedBytes).value());
  }
  return seeds;
}

void Require(bool holds, std::string_view detail, std::source_location where) {
  if (holds) return;
  std::cerr << where.file_name() << ":" << where.line() << ": does not hold: " << detail << "\n";
  std::abort();
}

bool Accepted(const absl::Status& status, std::string_view source, std::source_location where) {
  if (status.ok()) return true;
  const std::string message(status.message());
  Require(!absl::IsInternal(status) && !absl::IsUnknown(status), status.ToString(), where);
  Require(!message.empty() && message.find(source) != std::string::npos, message, where);
  Require(IsUtf8(message), message, where);
  return false;
}

std::filesystem::path AsFile(const std::string& name, std::string_view bytes) {
  static const ScratchFolder folder;
  return folder.Write(name, bytes);
}

std::vector<std::string> Pieces(const std::string& bytes, size_t count) {
  std::vector<std::string> pieces = absl::StrSplit(bytes, "\n====\n");
  pieces.resize(std::max(pieces.size(), count));
  return pieces;
}

}  // namespace diorama::fuzz
