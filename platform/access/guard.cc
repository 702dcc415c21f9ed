#include "platform/access/guard.h"

#include <arpa/inet.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"
#include "platform/telemetry/log.h"

namespace diorama {
namespace {

constexpr char kTokenCookie[] = "diorama_token";
constexpr auto kCookieLifetime = std::chrono::hours(12);

std::string BearerToken(const Caller& caller) {
  const std::string header = caller.Header("authorization");
  const absl::string_view scheme = "bearer ";
  if (!absl::StartsWithIgnoreCase(header, scheme)) return "";
  return std::string(absl::StripAsciiWhitespace(header.substr(scheme.size())));
}

std::string TokenOf(const Call& call) {
  std::string token = BearerToken(*call.caller);
  if (token.empty()) absl::WebSafeBase64Unescape(Cookie(call, kTokenCookie), &token);
  return token;
}

// Each proxy adds the address that it heard from, and all before those is the client's own claim.
void LookPastProxies(size_t proxies, Caller& caller) {
  if (proxies == 0) return;
  const std::vector<std::string> hops =
      absl::StrSplit(caller.Header("x-forwarded-for"), absl::ByAnyChar(", "), absl::SkipEmpty());
  if (hops.size() < proxies) return;
  const std::string& client = hops[hops.size() - proxies];
  if (in6_addr number{}; inet_pton(AF_INET, client.c_str(), &number) == 1 ||
                         inet_pton(AF_INET6, client.c_str(), &number) == 1) {
    caller.address = client;
  }
  caller.encrypted |= caller.Header("x-forwarded-proto") == "https";
}

// One customer has a whole /64 of IPv6.
std::string NetworkOf(const std::string& address) {
  in6_addr number{};
  if (inet_pton(AF_INET6, address.c_str(), &number) != 1 || IN6_IS_ADDR_V4MAPPED(&number)) {
    return address;
  }
  return {number.s6_addr, number.s6_addr + sizeof number / 2};
}

}  // namespace

absl::StatusOr<std::shared_ptr<Guard>> Guard::Open(const AccessOptions& options, bool on_loopback) {
  ASSIGN_OR_RETURN(Sites sites, Sites::Make(options.origins, options.hosts,
                                            on_loopback && options.tokens_file.empty()));
  const auto guard = std::make_shared<Guard>(options, std::move(sites));
  RETURN_IF_ERROR(guard->Reload());
  return guard;
}

Guard::Guard(AccessOptions options, Sites sites)
    : options_(std::move(options)), sites_(std::move(sites)) {}

absl::Status Guard::Admit(Scope scope, const Call& call) {
  Caller& caller = *call.caller;
  LookPastProxies(options_.proxies, caller);
  RETURN_IF_ERROR(sites_.Check(caller));
  std::unique_lock lock(mutex_);
  const std::shared_ptr<const Tokens> tokens = tokens_;
  lock.unlock();

  const std::string token = tokens ? TokenOf(call) : "";
  if (const Grant* grant = tokens ? tokens->Find(token) : nullptr) {
    caller.token_name = grant->name;
    if (grant->Allows(scope)) {
      return Limit("token " + grant->name, grant->rate.value_or(options_.rate_limit));
    }
    return absl::PermissionDeniedError(
        absl::StrCat("the token of \"", grant->name, "\" lacks the scope ", ScopeName(scope)));
  }
  if (scope == Scope::kAnyone) {
    return Limit("player " + NetworkOf(caller.address), options_.anonymous_rate_limit);
  }
  if (!tokens) return Limit("address " + NetworkOf(caller.address), options_.rate_limit);
  return absl::UnauthenticatedError(
      token.empty() ? "this server needs a token: send \"Authorization: Bearer TOKEN\", or give "
                      "the command --token-file"
                    : "this server does not know that token");
}

absl::Status Guard::Limit(const std::string& who, int per_second) {
  if (per_second == 0) return absl::OkStatus();
  const Clock::duration wait = limiter_.Take(who, per_second, Clock::now());
  if (wait == Clock::duration()) return absl::OkStatus();
  return BusyError(absl::StrCat("over the limit of ", per_second, " requests a second; slow down"),
                   std::chrono::ceil<std::chrono::milliseconds>(wait));
}

absl::Status Guard::Reload() {
  if (options_.tokens_file.empty()) return absl::OkStatus();
  const absl::StatusOr<std::string> table = ReadFile(options_.tokens_file, kMaxSecretFileBytes);
  if (!table.ok()) {
    return Invalid("--tokens-file ", table.status().message());
  }
  const std::string hash = ContentHash(*table);
  if (const std::lock_guard lock(mutex_); hash == tokens_hash_) return absl::OkStatus();
  ASSIGN_OR_RETURN(Tokens tokens, Tokens::Parse(*table, options_.tokens_file));
  const std::lock_guard lock(mutex_);
  if (tokens_) Log("read the tokens again");
  tokens_hash_ = hash;
  tokens_ = std::make_shared<const Tokens>(std::move(tokens));
  return absl::OkStatus();
}

void RememberToken(const Call& call) {
  if (call.caller->token_name.empty()) return;
  SetCookie(call, kTokenCookie, absl::WebSafeBase64Escape(TokenOf(call)), kCookieLifetime);
}

void ForgetToken(const Call& call) { SetCookie(call, kTokenCookie, "", {}); }

Clock::duration RateLimiter::Take(const std::string& caller, int per_second,
                                  Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  if (now >= next_sweep_) {
    next_sweep_ = now + kBurst;
    std::erase_if(paid_until_, [&](const auto& entry) { return entry.second <= now; });
  }
  const bool has_room = paid_until_.size() < kMaxLimitedCallers || paid_until_.contains(caller);
  Clock::time_point& paid_until = paid_until_[has_room ? caller : ""];
  const Clock::time_point next =
      std::max(paid_until, now) + Clock::duration(std::chrono::seconds(1)) / per_second;
  if (next > now + kBurst) return next - (now + kBurst);
  paid_until = next;
  return {};
}

}  // namespace diorama
