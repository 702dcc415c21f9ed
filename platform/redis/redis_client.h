#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/rpc/address.h"

struct redisContext;

namespace diorama {

struct RedisReply {
  std::vector<std::string> Texts() const;  // Of its items.

  bool nil = false;
  int64_t number = 0;
  std::string text;
  std::vector<RedisReply> items;
};

// A pool of connections to one Redis, made as they are needed and again after a break. Thread-safe.
class RedisClient {
 public:
  // `url` is redis://[USER@]HOST[:PORT][,HOST[:PORT]...][/DATABASE]. Of all the servers that the
  // hosts stand for, it uses the primary. `password_file` is read for each new connection. It does
  // not connect yet.
  static absl::StatusOr<std::shared_ptr<RedisClient>> Make(const std::string& url,
                                                           const std::string& password_file = "");

  // What starts every key. In a Redis Cluster it puts them all in one slot, which scripts need.
  absl::StatusOr<std::string> Prefix();

  // Some of the keys that begin with `start`. `cursor` is "0" before the first and after the last.
  absl::StatusOr<std::vector<std::string>> Scan(const std::string& start, std::string& cursor);

  // UNAVAILABLE if Redis is away or not ready, in which case the command may have run, and
  // RESOURCE_EXHAUSTED if it is out of memory.
  absl::StatusOr<RedisReply> Run(const std::vector<std::string_view>& command);

 private:
  using Connection = std::unique_ptr<redisContext, void (*)(redisContext*)>;

  struct Link {
    Connection connection;
    // When it is next asked whether its server is still the primary.
    std::chrono::steady_clock::time_point check_at;
  };

  absl::StatusOr<RedisReply> RunOnce(const std::vector<std::string_view>& command);
  absl::StatusOr<Link> TakeLink();
  std::optional<Link> TakeIdleLink();
  void DropIdleLinks();
  absl::StatusOr<Connection> ConnectToPrimary();
  absl::StatusOr<Connection> Connect(const Address& server) const;

  std::vector<Address> hosts_;
  std::string user_;
  std::string password_file_;
  std::string database_;
  std::mutex mutex_;
  std::string prefix_;
  std::optional<Address> moved_to_;  // Where a cluster has said that our slot is.
  std::string last_primary_;
  std::vector<Link> idle_;
};

}  // namespace diorama
