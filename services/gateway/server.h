#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "platform/runner/backing.h"
#include "platform/runner/hosted.h"
#include "platform/runner/server_settings.h"
#include "services/gateway/backend.h"

namespace diorama::gateway {

struct Settings {
  // They write to this object. The bus is left out, as only a gateway of a cluster has flags for
  // it.
  Flags MakeFlags();

  ServerSettings server{.grpc = "127.0.0.1:7400", .http = "127.0.0.1:7480"};
  std::string bus = "tcp://127.0.0.1:7401";
  std::string bus_key_file;
  Options options;
  Backing backing;
};

// Serves the API until SIGTERM or SIGINT, and then drains. Each of `own_services` is a worker in
// this process. Call it before any thread is started.
absl::Status Serve(const Settings& settings, const std::vector<Hosted>& own_services = {});

// The main() of diorama-gateway.
int RunGateway(int argc, char** argv);

}  // namespace diorama::gateway
