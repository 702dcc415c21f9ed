#pragma once

#include <memory>
#include <optional>

#include "cli/scene_maker.h"
#include "embedded/embedded_services.h"
#include "embedded/outbox_blob_store.h"

namespace diorama::cli {

// Runs the pipeline in this process, with the folders that the environment's variables name.
class LocalMaker final : public SceneMaker {
 public:
  // With the current versions.
  explicit LocalMaker(int threads);
  // `environment` must be at `versions`, if they are given.
  LocalMaker(Environment environment, std::optional<v1::Versions> versions);

  static absl::StatusOr<std::unique_ptr<SceneMaker>> Open(const MakerOptions& options);

  absl::StatusOr<MadeScene> Make(const v1::SceneRequest& request, const Formats& formats,
                                 const pipeline::OnStep& on_step) override;
  absl::StatusOr<std::string> FetchModel(const v1::Model& model) override;

  // The files of a scene that exists.
  absl::StatusOr<MadeScene> Render(v1::Scene scene, const Formats& formats,
                                   const pipeline::OnStep& on_step);

  // A contact sheet's PNG.
  absl::StatusOr<std::string> RenderModels(const v1::RenderModelsRequest& request);

  embedded::EmbeddedServices& services() { return services_; }

 private:
  Environment environment_;
  std::optional<v1::Versions> versions_;
  std::shared_ptr<embedded::OutboxBlobStore> outbox_;
  embedded::EmbeddedServices services_;
};

}  // namespace diorama::cli
