// The crowd's and the game's messages, to and from the store.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "common/status.h"
#include "platform/store/store.h"

namespace diorama::relations {

inline constexpr int kRecordFormat = 1;

template <typename Message>
std::string Encode(Message message, int format = kRecordFormat) {
  message.set_format(format);
  return message.SerializeAsString();
}

// An empty message if there are no `bytes`.
template <typename Message>
absl::StatusOr<Message> DecodeStored(const std::optional<std::string>& bytes,
                                     int newest_format = kRecordFormat) {
  Message message;
  if (!bytes) return message;
  if (!message.ParseFromString(*bytes)) {
    return absl::DataLossError("the crowd's record is damaged; restore it from a backup");
  }
  if (message.format() < 1 || message.format() > newest_format) {
    return absl::FailedPreconditionError(
        "the crowd's record is in a newer format than this release reads; update Diorama");
  }
  return message;
}

template <typename Message>
absl::StatusOr<Message> ReadStored(Store& store, const std::string& key) {
  ASSIGN_OR_RETURN(const std::optional<std::string> bytes, store.Get(key));
  return DecodeStored<Message>(bytes);
}

// Reads, and writes that happen only if what was read is still so.
struct Transaction {
  absl::StatusOr<std::optional<std::string>> ReadBytes(const std::string& key);

  // An empty message, whose format is 0, if there is none.
  template <typename Message>
  absl::StatusOr<Message> Read(const std::string& key) {
    ASSIGN_OR_RETURN(const std::optional<std::string> bytes, ReadBytes(key));
    return DecodeStored<Message>(bytes);
  }

  Store& store;
  Change change;
};

// Runs `work` and commits it, again and again while others get in first. An error commits nothing.
absl::Status Transact(Store& store, const std::function<absl::Status(Transaction&)>& work);

}  // namespace diorama::relations
