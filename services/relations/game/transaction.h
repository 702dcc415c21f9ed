#pragma once

#include <functional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "platform/store/store.h"
#include "services/relations/record/stored.h"

namespace diorama::relations::game {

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

}  // namespace diorama::relations::game
