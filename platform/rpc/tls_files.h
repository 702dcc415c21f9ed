#pragma once

#include <chrono>
#include <string>

namespace diorama {

// How soon a server takes up a certificate that has been renewed.
inline constexpr std::chrono::seconds kCertificateRefresh{1};

// A server's certificate chain and private key, in PEM. With neither, it speaks in the clear.
struct TlsFiles {
  bool enabled() const { return !certificate.empty() || !key.empty(); }

  std::string certificate;
  std::string key;
};

}  // namespace diorama
