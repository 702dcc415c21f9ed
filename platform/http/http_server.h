#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "platform/http/http.h"
#include "platform/rpc/address.h"

namespace diorama {

// An HTTP/1.1 server. One thread reads and writes all connections, so idle and slow ones cost next
// to nothing; a request has a thread only while its handler runs.
class HttpServer {
 public:
  // UNAVAILABLE if the address is taken.
  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(const Address& address,
                                                           HttpHandler handler,
                                                           const TlsFiles& tls = {});

  // Stops the requests that are still running, and waits for their handlers.
  virtual ~HttpServer() = default;

  // With the port that it got.
  virtual const Address& address() const = 0;

  // Waits until every request has been answered, or until `deadline`. It goes on serving meanwhile,
  // so that probes are answered, but closes each connection after its response.
  virtual void Drain(Clock::time_point deadline) = 0;
};

}  // namespace diorama
