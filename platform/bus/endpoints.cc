#include "platform/bus/endpoints.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/status.h"
#include "platform/rpc/address.h"
#include "platform/rpc/call.h"
#include "platform/telemetry/log.h"

namespace diorama::bus {
namespace {

// Kubernetes' DNS answers change about this fast.
constexpr auto kResolveEvery = std::chrono::seconds(2);

bool IsInProcess(const std::string& endpoint) { return endpoint.starts_with("inproc://"); }

absl::StatusOr<Address> AddressOf(const std::string& endpoint) {
  absl::StatusOr<Address> address =
      ParseAddress(std::string(absl::StripPrefix(endpoint, "tcp://")));
  if (address.ok()) return address;
  return absl::InvalidArgumentError("--bus \"" + endpoint + "\" needs the form tcp://HOST:PORT");
}

}  // namespace

absl::StatusOr<std::vector<std::string>> ParseEndpoints(const std::string& list) {
  std::vector<std::string> endpoints;
  for (const absl::string_view item : absl::StrSplit(list, ',', absl::SkipWhitespace())) {
    const std::string& endpoint = endpoints.emplace_back(absl::StripAsciiWhitespace(item));
    if (!IsInProcess(endpoint)) RETURN_IF_ERROR(AddressOf(endpoint).status());
  }
  return endpoints;
}

absl::StatusOr<std::vector<std::string>> ResolveEndpoint(const std::string& endpoint) {
  if (IsInProcess(endpoint)) return std::vector{endpoint};
  ASSIGN_OR_RETURN(const Address address, AddressOf(endpoint));
  ASSIGN_OR_RETURN(const std::vector<Address> numbers, Resolve(address));
  std::vector<std::string> endpoints;
  for (const Address& number : numbers) endpoints.push_back("tcp://" + number.ToString());
  return endpoints;
}

EndpointWatch::EndpointWatch(std::vector<std::string> endpoints, Resolver resolve)
    : endpoints_(std::move(endpoints)), resolve_(std::move(resolve)) {
  Refresh();
  thread_ = std::jthread([this](const std::stop_token& stop) {
    while (Call{stop}.Sleep(kResolveEvery).ok()) Refresh();
  });
}

std::set<std::string> EndpointWatch::Current() const {
  const std::lock_guard lock(mutex_);
  return current_;
}

void EndpointWatch::Refresh() {
  std::set<std::string> found;
  for (const std::string& endpoint : endpoints_) {
    const absl::StatusOr<std::vector<std::string>> numbers = resolve_(endpoint);
    if (numbers.ok()) {
      found.insert(numbers->begin(), numbers->end());
    } else {
      LogFailure("find a gateway", numbers.status());
    }
  }
  const std::lock_guard lock(mutex_);
  current_ = std::move(found);
}

}  // namespace diorama::bus
