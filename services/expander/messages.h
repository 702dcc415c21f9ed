// Between the messages of expander.proto and the plain types.
#pragma once

#include "absl/status/statusor.h"
#include "diorama/v1/expander.pb.h"
#include "services/expander/harvest/harvest.h"
#include "services/expander/wishes/wishes.h"

namespace diorama::expander {

using Strings = google::protobuf::RepeatedPtrField<std::string>;

inline constexpr size_t kMaxNameBytes = 200;
inline constexpr size_t kMaxPromptBytes = 16384;

// INVALID_ARGUMENT names the field and its limit.
absl::StatusOr<std::string> ReadName(const std::string& text, const char* field,
                                     size_t max_bytes = kMaxNameBytes);
absl::StatusOr<Sources> ReadSources(const Strings& names);
absl::StatusOr<Wishes> ReadWishes(const v1::Wishes& message);

inline void Copy(const std::vector<std::string>& from, Strings* to) {
  to->Add(from.begin(), from.end());
}
// What `room` says of the room itself, and `things` of what is in it.
void WriteWishes(const Wishes& room, const Wishes& things, v1::Wishes& message);

// The first word on each thing that is not among the reply's items.
void WriteRejections(const std::vector<std::vector<Rejection>>& lists, v1::ExpandReply& reply);

void WriteItem(const Item& item, v1::Thing& message);

v1::ListPlacesReply ListKnown(const facts::Facts& facts);

}  // namespace diorama::expander
