#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace diorama {

struct Address {
  // "host:port", with an IPv6 host in brackets.
  std::string ToString() const;

  std::string host;
  int port = 0;  // To listen on 0 is to take any free port.
};

// Reads "host:port" or "[::1]:port". A port alone, "8080" or ":8080", is on loopback, and the host
// "*" is every interface.
absl::StatusOr<Address> ParseAddress(const std::string& text);

// The same address with each number that its host has now: the IPv4 ones, or else the IPv6 ones.
// It may wait for DNS. UNAVAILABLE if there is none.
absl::StatusOr<std::vector<Address>> Resolve(const Address& address);

}  // namespace diorama
