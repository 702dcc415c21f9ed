#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "services/expander/handler.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama::expander {

inline constexpr auto kBadInput = absl::StatusCode::kInvalidArgument;
inline constexpr auto kNoAnswer = absl::StatusCode::kNotFound;

// An empty home, and the installed facts unless a test gives its own.
class ExpanderTest : public testing::Test {
 protected:
  // `lines` follow the format's line.
  void UseFacts(const std::string& lines);

  // Opens a handler on the home as it is now. `fields` are others of the request, in text format.
  absl::StatusOr<v1::ExpandReply> Ask(const std::string& prompt, const std::string& fields = "");

  // The same, for a request that must succeed.
  v1::ExpandReply Expand(const std::string& prompt, const std::string& fields = "");

  ScratchFolder folder_;
  Environment home_ = folder_.AsHome();
};

std::vector<std::string> NamesIn(const v1::ExpandReply& reply);

// Empty if it is not there.
v1::Thing ItemIn(const v1::ExpandReply& reply, const std::string& name);

// Why it was left out; empty if it was not.
std::string WhyNot(const v1::ExpandReply& reply, const std::string& name);

// "4 per table, 1"
std::string AmountsOf(const v1::Thing& thing);

// The folder of real ConceptNet data; empty without DIORAMA_REFERENCE_DATA.
std::filesystem::path ConceptNetData();

}  // namespace diorama::expander
