#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "platform/store/store.h"

namespace diorama {

// Passes every call on to another store: the base of a view that changes one of them.
class ForwardingStore : public Store {
 public:
  explicit ForwardingStore(std::shared_ptr<Store> store) : store_(std::move(store)) {}

  absl::StatusOr<Values> GetMany(const std::vector<std::string>& keys) override {
    return store_->GetMany(keys);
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
};

}  // namespace diorama
