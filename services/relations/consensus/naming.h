// One name for each thing and place, so that votes on "Couches" and on "sofa" meet.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "common/facts/catalog.h"

namespace diorama::relations {

inline constexpr size_t kMaxVoteNameBytes = 200;

// INVALID_ARGUMENT, naming `field`, unless `name` is one short line of text.
absl::Status CheckVoteName(const char* field, const std::string& name);

// The catalog's own name for `name` or its singular, and otherwise `name` in lower case.
std::string OwnName(const facts::Catalog& catalog, const std::string& name);

}  // namespace diorama::relations
