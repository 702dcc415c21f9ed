#pragma once

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "diorama/v1/world.pb.h"

namespace diorama::mediator::brief {

using Words = google::protobuf::RepeatedPtrField<std::string>;

// The author's rules ahead of those in `data`/stories/staging.json, which is read anew each time.
// Errors call `own` by the name `source`.
absl::StatusOr<v1::Staging> StagingInForce(const v1::Staging& own,
                                           const std::filesystem::path& data,
                                           const std::string& source = "staging");

// An author's own rules, checked, and without the defaults.
absl::StatusOr<v1::Staging> ReadStaging(const v1::StoryFile& file,
                                        const std::filesystem::path& data);

// The rules of `first`, and then those of `second`. Its building and campaign, if it has them.
v1::Staging Ahead(const v1::Staging& first, v1::Staging second);

// "vault-room2" is "vault room".
std::string PlainWords(const std::string& name);

// Whether a rule with these `types` and `names` fits an object: see staging.proto.
bool Fits(const Words& rule_types, const Words& rule_names, const std::vector<std::string>& types,
          const std::string& name);

// The same for a rule that may name one object.
template <typename Rule>
bool Fits(const Rule& rule, const std::vector<std::string>& types, const std::string& name) {
  return rule.has_name() ? absl::EqualsIgnoreCase(rule.name(), name)
                         : Fits(rule.types(), rule.names(), types, name);
}

}  // namespace diorama::mediator::brief
