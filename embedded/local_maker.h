#pragma once

#include <memory>

#include "embedded/embedded_services.h"
#include "pipeline/scene_maker.h"

namespace diorama::embedded {

// Runs the pipeline in this process.
class LocalMaker final : public pipeline::SceneMaker {
 public:
  // `environment` must be at `versions`, which are the current ones if they are empty.
  explicit LocalMaker(int threads, const Environment& environment = EmbeddedEnvironment(),
                      v1::Versions versions = {});

  // Another, which keeps to that knowledge and library.
  absl::StatusOr<std::unique_ptr<SceneMaker>> At(const v1::Versions& versions) const;

  absl::StatusOr<pipeline::MadeScene> Make(v1::GenerateRequest request,
                                           const pipeline::OnStep& on_step) override;
  absl::StatusOr<std::string> FetchModel(const v1::Model& model) override;

  // As pipeline::Generate, with the files' bytes.
  absl::StatusOr<pipeline::MadeScene> Generate(const v1::GenerateRequest& request,
                                               const pipeline::OnStep& on_step,
                                               std::optional<v1::Scene> laid_out,
                                               const Call& call = {});

  // A contact sheet's PNG.
  absl::StatusOr<std::string> RenderModels(const v1::RenderModelsRequest& request);

  EmbeddedServices& services() { return services_; }

 private:
  class Outbox;

  Environment environment_;
  const v1::Versions versions_;
  std::shared_ptr<Outbox> outbox_;
  EmbeddedServices services_;
};

}  // namespace diorama::embedded
