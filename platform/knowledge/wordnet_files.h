#pragma once

#include <array>
#include <filesystem>
#include <initializer_list>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/files/mapped_file.h"

namespace diorama {

// All of WordNet's files that Diorama reads.
inline constexpr std::array kWordNetFiles = {"index.noun", "data.noun", "noun.exc",  "index.verb",
                                             "data.verb",  "verb.exc",  "index.adj", "index.adv"};

// Some of those, in the order of `names`. FAILED_PRECONDITION, with the cure, if one is not there.
absl::StatusOr<std::vector<MappedFile>> OpenWordNetFiles(const std::filesystem::path& folder,
                                                         std::initializer_list<const char*> names);

}  // namespace diorama
