#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/rpc/address.h"

struct redisContext;

namespace diorama {

// Starts every key. The number is the format of what Diorama keeps in Redis.
inline constexpr char kRedisPrefix[] = "diorama:1:";

struct RedisReply {
  bool nil = false;
  int64_t number = 0;
  std::string text;
  std::vector<RedisReply> items;
};

// A pool of connections to one Redis, made as they are needed and again after a break. Thread-safe.
class RedisClient {
 public:
  // `url` is redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]. It does not connect yet.
  static absl::StatusOr<std::shared_ptr<RedisClient>> Make(const std::string& url);

  // UNAVAILABLE if Redis is away or not ready, in which case the command may have run, and
  // RESOURCE_EXHAUSTED if it is out of memory.
  absl::StatusOr<RedisReply> Run(const std::vector<std::string_view>& command);

 private:
  using Connection = std::unique_ptr<redisContext, void (*)(redisContext*)>;

  absl::StatusOr<Connection> TakeConnection();
  absl::StatusOr<RedisReply> RunOn(redisContext& connection,
                                   const std::vector<std::string_view>& command) const;
  absl::Status Unreachable(const char* why) const;

  Address address_;
  std::vector<std::vector<std::string>> greeting_;  // Commands that start each connection.
  std::mutex mutex_;
  std::vector<Connection> idle_;
};

}  // namespace diorama
