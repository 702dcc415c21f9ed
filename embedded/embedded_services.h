#pragma once

#include <memory>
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
  explicit EmbeddedServices(const Environment& environment,
                            const std::shared_ptr<BlobStore>& renderer_blobs = nullptr);
  ~EmbeddedServices() override;

  // Opens the expander, relations and assets.
  absl::StatusOr<v1::Versions> Versions();

  Wait Start(const char* service, const char* method, std::shared_ptr<const Message> request,
             std::shared_ptr<Message> reply) override;

  // The placer spreads restarts over its own threads.
  int PlacementShares(int /*restarts*/) override { return 1; }
  int SpacesAtOnce() override;

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace diorama::embedded
