#pragma once

#include <string>

namespace diorama {

// How a client and a server come to trust each other.
struct ClientCredentials {
  std::string token;  // A bearer token, or empty for none.
  bool tls = false;
  std::string authorities;  // Certificates to trust, in PEM; empty for the system's.
};

}  // namespace diorama
