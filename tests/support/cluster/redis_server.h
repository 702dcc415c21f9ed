#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "platform/redis/redis_client.h"
#include "tests/support/cluster/process.h"

namespace diorama {

// A real Redis on loopback that syncs every write to `folder`. It is ready when this returns.
class RedisServer {
 public:
  explicit RedisServer(const std::filesystem::path& folder);

  // After it was killed.
  void Restart();

  Process& process() { return process_; }
  const std::string& url() const { return url_; }
  std::shared_ptr<RedisClient> Connect() const { return *RedisClient::Make(url_); }

 private:
  void AwaitReady() const;

  int port_;
  std::string url_;
  Process process_;
};

}  // namespace diorama
