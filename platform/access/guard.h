#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "absl/status/statusor.h"
#include "platform/access/sites.h"
#include "platform/access/tokens.h"
#include "platform/rpc/call.h"

namespace diorama {

// A caller that has been quiet may make this long's worth of its requests at once.
inline constexpr std::chrono::seconds kBurst{5};
// Callers that are told apart at once. Those beyond share one allowance.
inline constexpr size_t kMaxLimitedCallers = 100'000;

// Holds each caller to a rate, by the generic cell rate algorithm. Thread-safe.
class RateLimiter {
 public:
  // Zero if `caller` may make a request now, and otherwise how long it must wait.
  Clock::duration Take(const std::string& caller, int per_second, Clock::time_point now);

 private:
  std::mutex mutex_;
  // When each caller will have paid off the requests that it has made.
  std::unordered_map<std::string, Clock::time_point> paid_until_;
  Clock::time_point next_sweep_;
};

struct AccessOptions {
  std::string tokens_file;  // With none, everyone may do everything.
  // Requests a second, and 0 for no limit. Without tokens, the first is for each address.
  int rate_limit = 0;
  // For each address. A page of HeartESP asks a few times a second, and a class shares an address.
  int anonymous_rate_limit = 200;
  std::string origins;
  std::string hosts;
  // How many proxies stand before the server, whose X-Forwarded-For is believed.
  int proxies = 0;
};

// Decides who may call: by site, token, scope and rate. Thread-safe.
class Guard {
 public:
  static absl::StatusOr<std::shared_ptr<Guard>> Open(const AccessOptions& options,
                                                     bool on_loopback);
  Guard(AccessOptions options, Sites sites);

  // A Gate. It fails with UNAUTHENTICATED, PERMISSION_DENIED or a BusyError, and notes the token's
  // name and the true address in the call's caller.
  absl::Status Admit(Scope scope, const Call& call);

  // Takes up the tokens file as it is now. After a failure the tokens from before stay.
  absl::Status Reload();

  const Sites& sites() const { return sites_; }

 private:
  absl::Status Limit(const std::string& who, int per_second);

  const AccessOptions options_;
  const Sites sites_;
  RateLimiter limiter_;
  std::mutex mutex_;
  std::string tokens_hash_;
  std::shared_ptr<const Tokens> tokens_;
};

// Has a browser send the call's token from now on, as a cookie, since it cannot add a header
// to the request for a picture.
void RememberToken(const Call& call);
void ForgetToken(const Call& call);

}  // namespace diorama
