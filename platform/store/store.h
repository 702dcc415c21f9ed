#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace diorama {

// Writes that happen together or not at all, and only if every expectation holds.
//
//   Change().Expect(key, std::nullopt).Put(key, "").Append("votes", vote)  // Counts a vote once.
struct Change {
  struct Expectation {
    std::string key;
    std::optional<std::string> value;
  };
  enum class Verb { kPut, kDelete, kAppend, kRemove, kDrop };
  struct Write {
    Verb verb;
    std::string name;
    std::string value;
    std::chrono::milliseconds lifetime{0};
  };

  // `key` holds `value` now, or with std::nullopt, nothing.
  Change& Expect(std::string key, std::optional<std::string> value);
  // With no lifetime, the value never expires.
  Change& Put(std::string key, std::string value, std::chrono::milliseconds lifetime = {});
  Change& Delete(std::string key);

  Change& Append(std::string stream, std::string value);
  // Takes one entry out of a stream, claimed or not.
  Change& Remove(std::string stream, std::string id);
  // Takes all of them out.
  Change& Drop(std::string stream);

  std::vector<Expectation> expectations;
  std::vector<Write> writes;
};

struct StreamEntry {
  std::string id;  // Given by the store.
  std::string value;
};

// Small, durable state: values under keys, and streams of values in order of arrival. A stream is
// an append-only record when it is read, and a work queue when it is claimed. Keys, names and
// values are any bytes; large things belong in a BlobStore.
//
// Thread-safe, and several processes may share one. UNAVAILABLE means that it cannot be reached
// just now, and RESOURCE_EXHAUSTED that it is full.
class Store {
 public:
  using Values = std::vector<std::optional<std::string>>;
  using Entries = std::vector<StreamEntry>;

  virtual ~Store() = default;

  // One value for each key, all read at the same moment.
  virtual absl::StatusOr<Values> GetMany(const std::vector<std::string>& keys) = 0;
  absl::StatusOr<std::optional<std::string>> Get(const std::string& key);

  // False if an expectation did not hold. After UNAVAILABLE, it may or may not have happened.
  virtual absl::StatusOr<bool> Commit(const Change& change) = 0;

  // Up to `limit` entries after the one with the id `after`, or from the start if that is empty.
  virtual absl::StatusOr<Entries> Read(const std::string& stream, const std::string& after,
                                       int limit) = 0;
  virtual absl::StatusOr<int64_t> Length(const std::string& stream) = 0;

  // Takes up to `limit` entries to work on: first those whose claim has not been renewed for
  // `lease`, then unclaimed ones, oldest first. They stay in the stream until removed.
  virtual absl::StatusOr<Entries> Claim(const std::string& stream, int limit,
                                        std::chrono::milliseconds lease) = 0;
  virtual absl::Status Renew(const std::string& stream, const std::vector<std::string>& ids) = 0;
};

// INVALID_ARGUMENT unless `id` has the form that stores give, so that one from outside is safe.
absl::Status CheckEntryId(const std::string& id);

}  // namespace diorama
