#pragma once

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/rpc/address.h"
#include "platform/rpc/service.h"

namespace diorama {

// Serves services over gRPC, with the standard health and reflection services. A call's stop token
// is stopped when its client leaves or its deadline passes.
class GrpcServer {
 public:
  // UNAVAILABLE if the address is taken.
  static absl::StatusOr<std::unique_ptr<GrpcServer>> Start(const Address& address,
                                                           std::vector<Service> services,
                                                           const Gate& gate = AdmitAll,
                                                           const TlsFiles& tls = {});

  // Cancels the calls that are still running.
  virtual ~GrpcServer() = default;

  // With the port that it got.
  virtual const Address& address() const = 0;

  // What the health service answers.
  virtual void SetServing(bool serving) = 0;

  // Takes no more calls and waits for those that run. At `deadline` it cancels them.
  virtual void Drain(Clock::time_point deadline) = 0;
};

}  // namespace diorama
