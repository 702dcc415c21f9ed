#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <utility>

#include "diorama/v1/gateway.pb.h"
#include "platform/config/environment.h"

namespace diorama::gateway {

// Which blobs hold the result of a request, for all gateways. It is a cache of fixed size: a key's
// first five digits choose one of a million places in the store, and the last result to come stays.
// Thread-safe.
class ResultIndex {
 public:
  ResultIndex(Environment environment, std::chrono::milliseconds lifetime)
      : environment_(std::move(environment)), lifetime_(lifetime) {}

  // `key` is a content hash. Nothing if any of the result's blobs has expired.
  std::optional<v1::SceneFiles> Find(const std::string& key) const;
  void Add(const std::string& key, const v1::SceneFiles& files) const;

 private:
  Environment environment_;
  std::chrono::milliseconds lifetime_;
};

}  // namespace diorama::gateway
