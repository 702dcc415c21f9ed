#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "platform/bucket/bucket.h"

namespace diorama::cli {

// The right to write a bucket's folder. It is an object there that its holder keeps changing, so
// that one left by a killed process is known without comparing clocks. Thread-safe.
class BucketLock {
 public:
  explicit BucketLock(std::shared_ptr<BucketClient> bucket) : bucket_(std::move(bucket)) {}
  ~BucketLock();

  // Waits some seconds if a killed process left it. UNAVAILABLE if another has it.
  absl::Status Take();

  // Call this before each write: a process that stood still for long may have lost it.
  absl::Status Renew();

 private:
  const std::shared_ptr<BucketClient> bucket_;
  const std::string id_ = RandomId();
  std::mutex mutex_;
  std::string etag_;
  int renewals_ = 0;
  std::chrono::steady_clock::time_point due_;
  std::jthread renewer_;
};

}  // namespace diorama::cli
