#include "embedded/embedded_services.h"

#include "absl/strings/strip.h"
#include "common/parallel.h"
#include "pipeline/versions.h"
#include "services/assets/bind.h"
#include "services/expander/bind.h"
#include "services/mediator/brief/handler.h"
#include "services/placer/bind.h"
#include "services/relations/bind.h"
#include "services/relations/crowd/curator.h"
#include "services/renderer/bind.h"

namespace diorama::embedded {

std::vector<Wiring> PipelineServices() {
  return {{"Stories", mediator::brief::Bind}, {"Expander", expander::Bind},
          {"Relations", relations::Bind},     {"Assets", assets::Bind},
          {"Placer", placer::Bind},           {"Renderer", renderer::Bind}};
}

EmbeddedServices::EmbeddedServices(Environment environment,
                                   std::shared_ptr<BlobStore> renderer_blobs)
    : environment_(std::move(environment)), renderer_blobs_(std::move(renderer_blobs)) {
  for (const auto& [name, bind] : PipelineServices()) services_[name].bind = bind;
}

const absl::StatusOr<Service>& EmbeddedServices::Open(const std::string& name) {
  OpenedOnUse& opened = services_.at(name);
  std::call_once(opened.once, [&] {
    Environment environment = environment_;
    if (name == "Renderer" && renderer_blobs_ != nullptr) environment.blobs = renderer_blobs_;
    opened.service = opened.bind(environment);
  });
  return opened.service;
}

absl::StatusOr<v1::Versions> EmbeddedServices::Versions() {
  const auto version_of = [this](const char* name) -> absl::StatusOr<std::string> {
    RETURN_IF_ERROR(Open(name).status());
    return std::string(absl::StripPrefix(Open(name)->versions().front(), ServedVersion("")));
  };
  std::call_once(crowd_read_, [this] {
    // The expander takes about as long to open as the other two.
    ParallelFor(2, environment_.threads, [this](int half, int /*worker*/) {
      if (half == 0) {
        Open("Expander").IgnoreError();
      } else if (Open("Assets").ok()) {
        Open("Relations").IgnoreError();
      }
    });
    crowd_version_ = relations::UpToDateCrowdVersion(environment_);
  });
  ASSIGN_OR_RETURN(const std::string of_expander, version_of("Expander"));
  ASSIGN_OR_RETURN(const std::string of_relations, version_of("Relations"));
  ASSIGN_OR_RETURN(const std::string of_assets, version_of("Assets"));
  RETURN_IF_ERROR(crowd_version_.status());
  return pipeline::WithCrowdVersion(pipeline::MakeVersions(of_expander, of_relations, of_assets),
                                    *crowd_version_);
}

auto EmbeddedServices::Start(const char* service, const char* method,
                             std::shared_ptr<const Message> request, std::shared_ptr<Message> reply,
                             const Call& call) -> Wait {
  // It runs on the thread that waits for it: the one stage that could run beside another takes
  // little longer than starting a thread.
  return [this, service, method, call, request = std::move(request),
          reply = std::move(reply)]() -> absl::Status {
    RETURN_IF_ERROR(call.Check());
    const absl::StatusOr<Service>& open = Open(service);
    RETURN_IF_ERROR(open.status());
    return open->Answer(method, *request, call, *reply);
  };
}

}  // namespace diorama::embedded
