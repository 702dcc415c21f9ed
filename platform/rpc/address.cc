#include "platform/rpc/address.h"

#include <netdb.h>

#include <array>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "re2/re2.h"

namespace diorama {
namespace {

constexpr int kMaxPort = 65535;

std::vector<Address> ResolveAs(int family, const Address& address) {
  const addrinfo hints = {.ai_family = family, .ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  if (getaddrinfo(address.host.c_str(), nullptr, &hints, &first) != 0) return {};
  std::vector<Address> found;
  for (const addrinfo* each = first; each != nullptr; each = each->ai_next) {
    std::array<char, NI_MAXHOST> host{};
    if (getnameinfo(each->ai_addr, each->ai_addrlen, host.data(), host.size(), nullptr, 0,
                    NI_NUMERICHOST) == 0) {
      found.push_back({host.data(), address.port});
    }
  }
  freeaddrinfo(first);
  return found;
}

}  // namespace

std::string Address::ToString() const {
  return absl::StrCat(absl::StrContains(host, ':') ? "[" + host + "]" : host, ":", port);
}

absl::StatusOr<Address> ParseAddress(const std::string& text) {
  const RE2 form(R"((?:(?:\[([^\[\] /@,]*)\]|([^\[\] /@,:]*)):)?\s*(\d+)\s*)");
  Address address;
  std::string in_brackets;
  if (!RE2::FullMatch(text, form, &in_brackets, &address.host, &address.port) ||
      address.port > kMaxPort) {
    return Invalid("\"", text, "\" is no address; write HOST:PORT, like 127.0.0.1:7400");
  }
  if (address.host.empty()) address.host = in_brackets.empty() ? "127.0.0.1" : in_brackets;
  if (address.host == "*") address.host = "0.0.0.0";
  return address;
}

absl::StatusOr<std::vector<Address>> Resolve(const Address& address) {
  for (const int family : {AF_INET, AF_INET6}) {
    if (std::vector<Address> found = ResolveAs(family, address); !found.empty()) return found;
  }
  return absl::UnavailableError(absl::StrCat("cannot find the host ", address.host));
}

}  // namespace diorama
