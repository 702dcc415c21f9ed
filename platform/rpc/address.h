// Where a server is, and how it and its clients come to trust each other.
#pragma once

#include <chrono>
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

// How soon a server takes up a certificate that has been renewed.
inline constexpr std::chrono::seconds kCertificateRefresh{1};

// A server's certificate chain and private key, in PEM. With neither, it speaks in the clear.
struct TlsFiles {
  bool enabled() const { return !certificate.empty() || !key.empty(); }

  std::string certificate;
  std::string key;
};

struct ClientCredentials {
  std::string token;  // A bearer token, or empty for none.
  bool tls = false;
  std::string authorities;  // Certificates to trust, in PEM; empty for the system's.
};

}  // namespace diorama
