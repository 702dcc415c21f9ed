#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "diorama/v1/mediator.pb.h"
#include "platform/store/store.h"
#include "services/mediator/sessions/record.h"
#include "services/mediator/sessions/story_cache.h"

namespace diorama::mediator {

// What makes a change happen once: the caller's key, if any, and a hash of what was asked.
struct Idempotency {
  std::string key;
  std::string fingerprint;
};

struct StoredSession {
  std::string id;
  // 0 for one that is not stored yet.
  int version = 0;
  // As it was read, for a write to expect.
  std::optional<std::string> head;
  std::string story_hash;
  // When the story's lifetime was last renewed, in seconds since 1970.
  int64_t story_renewed = 0;
  v1::SavedSession record;
  EarlyHistory early;
  // The version that the change given to Read() made, if it has been made.
  std::optional<int> made_as;
};

// Sessions in the store, where any replica finds them. Thread-safe.
class SessionStore {
 public:
  explicit SessionStore(std::shared_ptr<Store> store) : store_(std::move(store)) {}

  // NOT_FOUND for an unknown session. ALREADY_EXISTS if the key was used for another change.
  absl::StatusOr<StoredSession> Read(const std::string& id,
                                     const Idempotency& idempotency = {}) const;
  // ParsedStory::bytes.
  absl::StatusOr<std::string> ReadStory(const StoredSession& session) const;

  // Stores `session`, whose record has changed since it was read, as the next version, and `turn`
  // as what led to it; both then have that version. False if another change came first.
  absl::StatusOr<bool> Write(StoredSession& session, const ParsedStory& story, v1::Turn& turn,
                             const Idempotency& idempotency) const;

  // Those that are still kept, a page at most.
  absl::StatusOr<v1::ListTurnsReply> TurnsAfter(const std::string& id, int version) const;

  absl::Status Delete(const std::string& id) const;

 private:
  std::shared_ptr<Store> store_;
};

}  // namespace diorama::mediator
