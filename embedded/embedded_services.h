#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/scene.pb.h"
#include "pipeline/stages.h"
#include "platform/config/environment.h"
#include "platform/rpc/service.h"

namespace diorama::embedded {

struct Wiring {
  std::string name;  // As in its .proto.
  BindService bind;
};

// The services that the pipeline uses.
std::vector<Wiring> PipelineServices();

// Those services in this process. Each is opened when it is first needed, and a failure to open is
// the answer to every call of it. It must outlive what it has started.
class EmbeddedServices final : public pipeline::Stages {
 public:
  // The renderer uses `renderer_blobs`, if given, in place of the environment's.
  explicit EmbeddedServices(Environment environment,
                            std::shared_ptr<BlobStore> renderer_blobs = nullptr);

  // Opens the expander, relations and assets.
  absl::StatusOr<v1::Versions> Versions();

  Wait Start(const char* service, const char* method, std::shared_ptr<const Message> request,
             std::shared_ptr<Message> reply) override {
    return Start(service, method, std::move(request), std::move(reply), {});
  }
  Wait Start(const char* service, const char* method, std::shared_ptr<const Message> request,
             std::shared_ptr<Message> reply, const Call& call);

  // The placer spreads restarts over its own threads.
  int PlacementShares(int /*restarts*/) override { return 1; }
  int SpacesAtOnce() override { return environment_.threads; }

 private:
  struct OpenedOnUse {
    BindService bind;
    std::once_flag once;
    absl::StatusOr<Service> service;
  };

  const absl::StatusOr<Service>& Open(const std::string& name);

  const Environment environment_;
  const std::shared_ptr<BlobStore> renderer_blobs_;
  std::map<std::string, OpenedOnUse> services_;
  // Read once, so that votes cannot split a batch.
  std::once_flag crowd_read_;
  absl::StatusOr<std::string> crowd_version_;
};

// Those services for one call, whose end stops their work.
class CalledServices final : public pipeline::Stages {
 public:
  CalledServices(EmbeddedServices& services, Call call)
      : services_(services), call_(std::move(call)) {}

  Wait Start(const char* service, const char* method, std::shared_ptr<const Message> request,
             std::shared_ptr<Message> reply) override {
    return services_.Start(service, method, std::move(request), std::move(reply), call_);
  }
  int PlacementShares(int restarts) override { return services_.PlacementShares(restarts); }
  int SpacesAtOnce() override { return services_.SpacesAtOnce(); }

 private:
  EmbeddedServices& services_;
  const Call call_;
};

}  // namespace diorama::embedded
