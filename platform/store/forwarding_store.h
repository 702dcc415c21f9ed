#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "platform/store/store.h"

namespace diorama {

// Passes every call on to another store, and shows each value that is read to `on_read`, which may
// change it.
class ForwardingStore final : public Store {
 public:
  using OnRead = std::function<void(const std::string& key, std::optional<std::string>& value)>;

  ForwardingStore(std::shared_ptr<Store> store, OnRead on_read)
      : store_(std::move(store)), on_read_(std::move(on_read)) {}

  absl::StatusOr<Values> GetMany(const std::vector<std::string>& keys) override {
    absl::StatusOr<Values> values = store_->GetMany(keys);
    for (size_t i = 0; values.ok() && i < keys.size(); ++i) on_read_(keys[i], (*values)[i]);
    return values;
  }
  absl::StatusOr<bool> Commit(const Change& change) override { return store_->Commit(change); }
  absl::StatusOr<Entries> Read(const std::string& stream, const std::string& after,
                               int limit) override {
    return store_->Read(stream, after, limit);
  }
  absl::StatusOr<int64_t> Length(const std::string& stream) override {
    return store_->Length(stream);
  }
  absl::StatusOr<Entries> Claim(const std::string& stream, int limit,
                                std::chrono::milliseconds lease) override {
    return store_->Claim(stream, limit, lease);
  }
  absl::Status Renew(const std::string& stream, const std::vector<std::string>& ids) override {
    return store_->Renew(stream, ids);
  }

 private:
  std::shared_ptr<Store> store_;
  OnRead on_read_;
};

}  // namespace diorama
