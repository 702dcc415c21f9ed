#include "platform/redis/redis_client.h"

#include <fcntl.h>
#include <hiredis/hiredis.h>
#include <poll.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "platform/files/files.h"
#include "re2/re2.h"

namespace diorama {
namespace {

constexpr timeval kConnectTimeout = {.tv_sec = 1};
// Longer than any of our commands takes, so only a frozen Redis meets it.
constexpr timeval kCommandTimeout = {.tv_sec = 5};
// A demoted primary goes on answering reads, so only asking tells that it has become a replica.
constexpr auto kCheckRoleEvery = std::chrono::seconds(1);
constexpr size_t kMaxIdleConnections = 64;
constexpr char kPasswordFlag[] = "--redis-password-file";
// A script that does not forswear writes is refused wherever a write would be.
constexpr char kMayWrite[] = "#!lua flags=allow-oom\nreturn 1";
// The number is the format of what Diorama keeps in Redis.
constexpr char kPrefix[] = "diorama:1:";
constexpr char kOneSlotPrefix[] = "{diorama}:1:";
constexpr char kMoved[] = "Redis: MOVED ";

RedisReply Convert(const redisReply& raw) {
  RedisReply reply{.nil = raw.type == REDIS_REPLY_NIL, .number = raw.integer};
  if (raw.str != nullptr) reply.text.assign(raw.str, raw.len);
  for (size_t i = 0; i < raw.elements; ++i) reply.items.push_back(Convert(*raw.element[i]));
  return reply;
}

absl::Status Refusal(const std::string& error) {
  const std::string message = "Redis: " + error;
  if (absl::StrContains(error, "OOM ")) {
    return absl::ResourceExhaustedError(message + " Raise its maxmemory, or use --bucket");
  }
  // Before version 7, a script has no first line of flags.
  if (absl::StrContains(error, "Error compiling script")) {
    return absl::FailedPreconditionError("this Redis is too old; upgrade it to version 7 or later");
  }
  for (const char* word : {"LOADING", "READONLY", "MASTERDOWN", "BUSY ", "MISCONF", "NOREPLICAS",
                           "MOVED ", "ASK ", "TRYAGAIN", "CLUSTERDOWN"}) {
    if (absl::StrContains(error, word)) return absl::UnavailableError(message);
  }
  if (absl::StrContains(error, "NOAUTH") || absl::StrContains(error, "WRONGPASS")) {
    return absl::PermissionDeniedError(message + " Give the password with --redis-password-file");
  }
  return absl::InternalError(message);
}

// A replica refuses a command before any of it has taken effect.
bool IsFromReplica(const absl::Status& status) {
  return absl::IsUnavailable(status) && (absl::StrContains(status.message(), "READONLY") ||
                                         absl::StrContains(status.message(), "MASTERDOWN"));
}

// An idle connection has something to read only if Redis has closed it.
bool WasClosed(const redisContext& connection) {
  pollfd readable = {.fd = connection.fd, .events = POLLIN};
  return poll(&readable, 1, 0) != 0;
}

absl::Status Unreachable(const redisContext& connection) {
  return absl::UnavailableError(absl::StrCat("cannot reach Redis at ", connection.tcp.host, ":",
                                             connection.tcp.port, ": ", connection.errstr));
}

absl::StatusOr<RedisReply> RunOn(redisContext& connection,
                                 const std::vector<std::string_view>& command) {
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
  if (raw == nullptr) return Unreachable(connection);
  if (raw->type == REDIS_REPLY_ERROR) return Refusal(raw->str);
  return Convert(*raw);
}

absl::Status CheckWrites(redisContext& connection) {
  return RunOn(connection, {"EVAL", kMayWrite, "0"}).status();
}

}  // namespace

absl::StatusOr<std::shared_ptr<RedisClient>> RedisClient::Make(const std::string& url,
                                                               const std::string& password_file) {
  // The messages leave out the URL, which may hold a password.
  const absl::Status malformed =
      Invalid("--redis needs the form redis://[USER@]HOST[:PORT][,HOST[:PORT]...][/DATABASE]");
  if (url.starts_with("rediss://")) {
    return Invalid("--redis speaks no TLS; reach it through a local stunnel");
  }
  auto client = std::make_shared<RedisClient>();
  std::string login;
  std::string hosts;
  if (!RE2::FullMatch(url, R"(redis://((.*)@)?([^@/]*)/?(\d*))", &login, &client->user_, &hosts,
                      &client->database_)) {
    return malformed;
  }
  if (!login.empty() && (absl::StrContains(login, ':') || password_file.empty())) {
    return Invalid("--redis takes no password, as others can see flags; use --redis-password-file");
  }
  for (const std::string& host : std::vector<std::string>(absl::StrSplit(hosts, ','))) {
    const bool has_port = absl::StrContains(host, ':') && !host.ends_with(']');
    const absl::StatusOr<Address> address = ParseAddress(has_port ? host : host + ":6379");
    if (!address.ok()) return malformed;
    client->hosts_.push_back(*address);
  }
  client->password_file_ = password_file;
  if (!password_file.empty()) RETURN_IF_ERROR(ReadSecret(kPasswordFlag, password_file).status());
  // hiredis writes with write(2), which would kill the process when Redis has gone.
  std::signal(SIGPIPE, SIG_IGN);
  return client;
}

std::vector<std::string> RedisReply::Texts() const {
  std::vector<std::string> texts;
  for (const RedisReply& item : items) texts.push_back(item.text);
  return texts;
}

absl::StatusOr<std::string> RedisClient::Prefix() {
  if (const std::lock_guard lock(mutex_); !prefix_.empty()) return prefix_;
  const auto try_keys = [&](const std::string& prefix) {
    return Run({"EVAL", "#!lua flags=no-writes\nreturn 1", "2", prefix + "a", prefix + "b"})
        .status();
  };
  const absl::Status spread = try_keys(kPrefix);
  const bool is_cluster = absl::StrContains(spread.message(), "CROSSSLOT");
  RETURN_IF_ERROR(is_cluster ? try_keys(kOneSlotPrefix) : spread);
  const std::lock_guard lock(mutex_);
  return prefix_ = is_cluster ? kOneSlotPrefix : kPrefix;
}

absl::StatusOr<std::vector<std::string>> RedisClient::Scan(const std::string& start,
                                                           std::string& cursor) {
  ASSIGN_OR_RETURN(const RedisReply page,
                   Run({"SCAN", cursor, "MATCH", start + "*", "COUNT", "2000"}));
  cursor = page.items.at(0).text;
  return page.items.at(1).Texts();
}

absl::StatusOr<RedisReply> RedisClient::Run(const std::vector<std::string_view>& command) {
  absl::StatusOr<RedisReply> reply = RunOnce(command);
  if (const std::string why(reply.status().message()); why.starts_with(kMoved)) {
    ASSIGN_OR_RETURN(const Address owner, ParseAddress(why.substr(why.rfind(' ') + 1)));
    const std::lock_guard lock(mutex_);
    moved_to_ = owner;
  } else if (!IsFromReplica(reply.status())) {
    return reply;
  }
  return RunOnce(command);
}

absl::StatusOr<RedisReply> RedisClient::RunOnce(const std::vector<std::string_view>& command) {
  ASSIGN_OR_RETURN(Link link, TakeLink());
  absl::StatusOr<RedisReply> reply = RunOn(*link.connection, command);
  if (absl::IsUnavailable(reply.status())) DropIdleLinks();
  const std::lock_guard lock(mutex_);
  if (reply.ok() && idle_.size() < kMaxIdleConnections) idle_.push_back(std::move(link));
  return reply;
}

absl::StatusOr<RedisClient::Link> RedisClient::TakeLink() {
  const auto now = std::chrono::steady_clock::now();
  if (std::optional<Link> link = TakeIdleLink()) {
    if (now < link->check_at) return *std::move(link);
    const absl::Status role = CheckWrites(*link->connection);
    const bool is_broken = link->connection->err != 0;
    if (!is_broken && !IsFromReplica(role)) {
      return Link{std::move(link->connection), now + kCheckRoleEvery};
    }
    DropIdleLinks();
    if (is_broken) return role;
  }
  ASSIGN_OR_RETURN(Connection connection, ConnectToPrimary());
  return Link{std::move(connection), now + kCheckRoleEvery};
}

std::optional<RedisClient::Link> RedisClient::TakeIdleLink() {
  for (const std::lock_guard lock(mutex_); !idle_.empty();) {
    Link link = std::move(idle_.back());
    idle_.pop_back();
    if (!WasClosed(*link.connection)) return link;
  }
  return std::nullopt;
}

// After a failover every connection is to a server that is gone, or is a replica now.
void RedisClient::DropIdleLinks() {
  const std::lock_guard lock(mutex_);
  idle_.clear();
}

absl::StatusOr<RedisClient::Connection> RedisClient::ConnectToPrimary() {
  absl::Status failure;
  std::vector<Address> servers;
  std::vector<Address> hosts = hosts_;
  std::unique_lock lock(mutex_);
  if (moved_to_) {
    hosts.insert(hosts.begin(), *moved_to_);
    last_primary_ = moved_to_->ToString();
  }
  lock.unlock();
  for (const Address& host : hosts) {
    const absl::StatusOr<std::vector<Address>> numbers = Resolve(host);
    if (numbers.ok()) {
      servers.insert(servers.end(), numbers->begin(), numbers->end());
    } else {
      failure =
          absl::UnavailableError(absl::StrCat("cannot reach Redis: ", numbers.status().message()));
    }
  }
  // A primary that was replaced still thinks that it is one for a moment after it comes back.
  lock.lock();
  const auto last = std::ranges::find(servers, last_primary_, &Address::ToString);
  lock.unlock();
  if (last != servers.end()) std::iter_swap(servers.begin(), last);
  for (const Address& server : servers) {
    absl::StatusOr<Connection> connection = Connect(server);
    failure =
        connection.ok() && servers.size() > 1 ? CheckWrites(**connection) : connection.status();
    if (!failure.ok()) continue;
    lock.lock();
    last_primary_ = server.ToString();
    return connection;
  }
  return failure;
}

absl::StatusOr<RedisClient::Connection> RedisClient::Connect(const Address& server) const {
  Connection connection(redisConnectWithTimeout(server.host.c_str(), server.port, kConnectTimeout),
                        redisFree);
  if (connection == nullptr) return absl::UnavailableError("cannot reach Redis: out of memory");
  if (connection->err != 0) return Unreachable(*connection);
  fcntl(connection->fd, F_SETFD, FD_CLOEXEC);
  redisSetTimeout(connection.get(), kCommandTimeout);
  redisEnableKeepAlive(connection.get());
  if (!password_file_.empty()) {
    const absl::StatusOr<std::string> password = ReadSecret(kPasswordFlag, password_file_);
    if (!password.ok()) return absl::UnavailableError(password.status().message());
    const absl::Status login =
        RunOn(*connection, {"AUTH", user_.empty() ? "default" : user_.c_str(), *password}).status();
    // A server that does not know AUTH would quote the password in its answer.
    if (absl::IsInternal(login)) return absl::PermissionDeniedError("Redis refused to log us in");
    RETURN_IF_ERROR(login);
  }
  if (!database_.empty()) RETURN_IF_ERROR(RunOn(*connection, {"SELECT", database_}).status());
  return connection;
}

}  // namespace diorama
