#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "platform/access/guard.h"
#include "platform/rpc/address.h"
#include "platform/runner/flags.h"

namespace diorama {

// What every server has, gateway or worker: where it listens, who may call it, its log and its end.
struct ServerSettings {
  // They write to this object.
  Flags MakeFlags();

  // Sets up the log, and checks the rest before anything listens.
  absl::StatusOr<std::shared_ptr<Guard>> Apply() const;

  std::string grpc;
  std::string http;  // Empty for none.
  TlsFiles tls;
  AccessOptions access;
  bool allow_unauthenticated = false;
  std::string log_format = "json";
  std::string log_calls = "all";
  // Time to finish work after SIGTERM. Kubernetes kills after 30 seconds.
  std::chrono::milliseconds drain = std::chrono::seconds(25);
  std::chrono::milliseconds drain_delay{0};
};

// Whether only this machine can reach a server at `address`, HOST:PORT.
absl::StatusOr<bool> IsLoopback(const std::string& address);

}  // namespace diorama
