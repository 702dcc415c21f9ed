#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "diorama/v1/scene.pb.h"
#include "pipeline/stages.h"
#include "platform/config/environment.h"

// clang-format off
namespace diorama::assets { class Handler; }
namespace diorama::expander { class Handler; }
namespace diorama::placer { class Handler; }
namespace diorama::relations { class Handler; }
namespace diorama::renderer { class Handler; }
// clang-format on

namespace diorama::embedded {

// The services in this process. Each is opened when it is first needed, and a failure to open is
// the answer to every call of it. Thread-safe; it must outlive the futures that it returns.
class EmbeddedServices final : public pipeline::Stages {
 public:
  // The renderer uses `renderer_blobs`, if given, in place of the environment's.
  explicit EmbeddedServices(const Environment& environment,
                            std::shared_ptr<BlobStore> renderer_blobs = nullptr);
  ~EmbeddedServices() override;

  absl::StatusOr<const expander::Handler*> expander();
  absl::StatusOr<const relations::Handler*> relations();
  absl::StatusOr<const assets::Handler*> assets();
  absl::StatusOr<const placer::Handler*> placer();
  absl::StatusOr<const renderer::Handler*> renderer();

  // Opens the expander, relations and assets.
  absl::StatusOr<v1::Versions> Versions();

  Pending<v1::ExpandReply> Expand(v1::ExpandRequest request) override;
  Pending<v1::RelateReply> Relate(v1::RelateRequest request) override;
  Pending<v1::ChooseModelsReply> ChooseModels(v1::ChooseModelsRequest request) override;
  Pending<v1::BuildModelsReply> BuildModels(v1::BuildModelsRequest request) override;
  Pending<v1::Layout> Place(v1::PlaceRequest request) override;
  Pending<v1::RenderReply> Render(v1::RenderRequest request) override;

  // The placer spreads restarts over its own threads.
  int PlacementShares(int /*restarts*/) override { return 1; }

 private:
  struct Handlers;

  std::launch side_by_side_;
  std::unique_ptr<Handlers> handlers_;
};

}  // namespace diorama::embedded
