#include "platform/redis/redis_client.h"

#include <fcntl.h>
#include <hiredis/hiredis.h>
#include <poll.h>

#include <csignal>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/status_macros.h"

namespace diorama {
namespace {

constexpr timeval kConnectTimeout = {.tv_sec = 1};
// Longer than any of our commands takes, so only a frozen Redis meets it.
constexpr timeval kCommandTimeout = {.tv_sec = 5};
constexpr size_t kMaxIdleConnections = 64;

RedisReply Convert(const redisReply& raw) {
  RedisReply reply{.nil = raw.type == REDIS_REPLY_NIL, .number = raw.integer};
  if (raw.str != nullptr) reply.text.assign(raw.str, raw.len);
  for (size_t i = 0; i < raw.elements; ++i) reply.items.push_back(Convert(*raw.element[i]));
  return reply;
}

absl::Status Refusal(const std::string& error) {
  const std::string message = "Redis: " + error;
  if (absl::StrContains(error, "OOM ")) return absl::ResourceExhaustedError(message);
  for (const char* word : {"LOADING", "READONLY", "MASTERDOWN", "BUSY ", "MISCONF", "NOREPLICAS"}) {
    if (absl::StrContains(error, word)) return absl::UnavailableError(message);
  }
  if (absl::StrContains(error, "NOAUTH") || absl::StrContains(error, "WRONGPASS")) {
    return absl::PermissionDeniedError(message + " Give it as redis://:PASSWORD@HOST:PORT");
  }
  return absl::InternalError(message);
}

// An idle connection has something to read only if Redis has closed it.
bool WasClosed(const redisContext& connection) {
  pollfd readable = {.fd = connection.fd, .events = POLLIN};
  return poll(&readable, 1, 0) != 0;
}

}  // namespace

absl::StatusOr<std::shared_ptr<RedisClient>> RedisClient::Make(const std::string& url) {
  // The message leaves out the URL, which may hold a password.
  const absl::Status malformed = absl::InvalidArgumentError(
      "--redis needs the form redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]");
  absl::string_view rest = url;
  if (!absl::ConsumePrefix(&rest, "redis://")) return malformed;

  auto client = std::make_shared<RedisClient>();
  if (const size_t at = rest.rfind('@'); at != rest.npos) {
    auto& login = client->greeting_.emplace_back(1, "AUTH");
    for (const auto part :
         absl::StrSplit(rest.substr(0, at), absl::MaxSplits(':', 1), absl::SkipEmpty())) {
      login.emplace_back(part);
    }
    rest.remove_prefix(at + 1);
  }
  const std::pair<std::string, std::string> parts = absl::StrSplit(rest, absl::MaxSplits('/', 1));
  const auto& [server, database] = parts;
  if (!database.empty()) client->greeting_.push_back({"SELECT", database});
  const bool has_port = absl::StrContains(server, ':') && !server.ends_with(']');
  const absl::StatusOr<Address> address = ParseAddress(has_port ? server : server + ":6379");
  if (!address.ok() || database.find_first_not_of("0123456789") != std::string::npos) {
    return malformed;
  }
  client->address_ = *address;
  // hiredis writes with write(2), which would kill the process when Redis has gone.
  std::signal(SIGPIPE, SIG_IGN);
  return client;
}

absl::StatusOr<RedisReply> RedisClient::Run(const std::vector<std::string_view>& command) {
  ASSIGN_OR_RETURN(Connection connection, TakeConnection());
  absl::StatusOr<RedisReply> reply = RunOn(*connection, command);
  // After a failover the old address may be a replica, so any refusal is cause to reconnect.
  const std::lock_guard lock(mutex_);
  if (reply.ok() && idle_.size() < kMaxIdleConnections) idle_.push_back(std::move(connection));
  return reply;
}

absl::StatusOr<RedisClient::Connection> RedisClient::TakeConnection() {
  for (const std::lock_guard lock(mutex_); !idle_.empty();) {
    Connection connection = std::move(idle_.back());
    idle_.pop_back();
    if (!WasClosed(*connection)) return connection;
  }
  Connection connection(
      redisConnectWithTimeout(address_.host.c_str(), address_.port, kConnectTimeout), redisFree);
  if (connection == nullptr) return Unreachable("out of memory");
  if (connection->err != 0) return Unreachable(connection->errstr);
  fcntl(connection->fd, F_SETFD, FD_CLOEXEC);
  redisSetTimeout(connection.get(), kCommandTimeout);
  redisEnableKeepAlive(connection.get());
  for (const std::vector<std::string>& command : greeting_) {
    RETURN_IF_ERROR(RunOn(*connection, {command.begin(), command.end()}).status());
  }
  return connection;
}

absl::StatusOr<RedisReply> RedisClient::RunOn(redisContext& connection,
                                              const std::vector<std::string_view>& command) const {
  std::vector<const char*> starts;
  std::vector<size_t> sizes;
  for (const std::string_view word : command) {
    starts.push_back(word.empty() ? "" : word.data());
    sizes.push_back(word.size());
  }
  const std::unique_ptr<redisReply, void (*)(void*)> raw(
      static_cast<redisReply*>(redisCommandArgv(&connection, static_cast<int>(command.size()),
                                                starts.data(), sizes.data())),
      freeReplyObject);
  if (raw == nullptr) return Unreachable(connection.errstr);
  if (raw->type == REDIS_REPLY_ERROR) return Refusal(raw->str);
  return Convert(*raw);
}

absl::Status RedisClient::Unreachable(const char* why) const {
  return absl::UnavailableError(
      absl::StrCat("cannot reach Redis at ", address_.ToString(), ": ", why));
}

}  // namespace diorama
