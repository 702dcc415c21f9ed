#pragma once

#include <atomic>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "platform/bus/broker.h"
#include "platform/bus/worker.h"
#include "platform/http/http_server.h"
#include "platform/rpc/grpc_server.h"
#include "services/gateway/backend.h"
#include "services/gateway/client/client.h"
#include "services/gateway/handler.h"
#include "services/gateway/routes.h"
#include "tests/support/cluster/eventually.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace diorama::gateway {

// What the scripted services have done, and what holds them up.
struct Script {
  // The prompt "held" stays in the expander until this is set or its task is stopped. The prompt
  // "nowhere" is NOT_FOUND.
  std::atomic<bool> released = false;
  // Relate and ChooseModels each wait until the other has started.
  std::atomic<bool> meet = false;
  std::atomic<int> met = 0;
  // This many placements fail with INTERNAL.
  std::atomic<int> hiccups = 0;

  std::atomic<int> expansions = 0;
  std::atomic<int> stops = 0;
  std::atomic<int> placements = 0;
  std::atomic<int> renderings = 0;
};

inline constexpr size_t kScriptedGlbBytes = size_t{5} << 20;

// A real gateway, with its servers, bus and store, whose workers run scripted services, so that a
// test can hold work at a known point. tests/cluster has the real services.
class GatewayTest : public testing::Test {
 protected:
  GatewayTest();
  ~GatewayTest() override;

  // Also again, with the same store and the present `options_`.
  void StartGateway(const std::function<void(Routes&)>& add_routes = [](Routes&) {});
  // `data` is the version of its data, which a scene shows as the name of its place.
  void AddWorker(const std::string& service, const std::string& data = "v1");
  // The one that `diorama serve` has.
  void AddWholeLayoutsWorker();

  static v1::GenerateRequest Request(const std::string& prompt, int seed = 0);
  absl::StatusOr<v1::Job> Submit(const v1::GenerateRequest& request, const std::string& key = "");
  // Seeds count from 0.
  absl::StatusOr<v1::Batch> SubmitBatch(const std::vector<std::string>& prompts,
                                        const std::string& key = "");
  void ExpireBlobs() const;
  int http_port() const { return http_->address().port; }

  ScratchFolder folder_;
  Environment environment_ = folder_.AsHome();
  Options options_{.bus = {.failure_timeout = std::chrono::seconds(1)}};
  Script script_;
  std::unique_ptr<bus::Broker> broker_;
  std::map<std::string, std::list<bus::Worker>> workers_;
  std::shared_ptr<Handler> handler_;
  std::optional<Routes> routes_;
  std::unique_ptr<GrpcServer> grpc_;
  std::unique_ptr<HttpServer> http_;
  std::optional<Client> client_;

 private:
  Service Scripted(const std::string& service, const std::string& data);
  void AddWorker(const Service& table);
};

}  // namespace diorama::gateway
