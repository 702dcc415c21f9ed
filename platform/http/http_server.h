#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "platform/http/http.h"
#include "platform/rpc/address.h"
#include "platform/rpc/tls_files.h"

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
  ~HttpServer();

  // With the port that it got.
  const Address& address() const;

  // Waits until every request has been answered, or until `deadline`. It goes on serving meanwhile,
  // so that probes are answered, but closes each connection after its response.
  void Drain(Clock::time_point deadline);

 private:
  class Listener;
  explicit HttpServer(std::unique_ptr<Listener> listener);

  std::unique_ptr<Listener> listener_;
};

}  // namespace diorama
