#include "embedded/embedded_services.h"

#include <future>
#include <map>
#include <mutex>

#include "absl/strings/strip.h"
#include "pipeline/versions.h"
#include "services/assets/bind.h"
#include "services/expander/bind.h"
#include "services/mediator/brief/handler.h"
#include "services/placer/bind.h"
#include "services/relations/bind.h"
#include "services/relations/crowd/curator.h"
#include "services/renderer/bind.h"

namespace diorama::embedded {
namespace {

struct OpenedOnUse {
  absl::StatusOr<const Service*> Get() {
    std::call_once(once, [this] { service = bind(environment); });
    if (!service.ok()) return service.status();
    return &*service;
  }

  absl::StatusOr<std::string> DataVersion() {
    ASSIGN_OR_RETURN(const Service* open, Get());
    return std::string(absl::StripPrefix(open->versions().front(), ServedVersion("")));
  }

  BindService bind;
  Environment environment;
  std::once_flag once;
  absl::StatusOr<Service> service;
};

}  // namespace

std::vector<Wiring> PipelineServices() {
  return {{"Stories", mediator::brief::Bind}, {"Expander", expander::Bind},
          {"Relations", relations::Bind},     {"Assets", assets::Bind},
          {"Placer", placer::Bind},           {"Renderer", renderer::Bind}};
}

struct EmbeddedServices::Parts {
  Environment environment;
  std::map<std::string, OpenedOnUse> services;
  // Read once, so that votes cannot split a batch.
  std::once_flag crowd_read;
  absl::StatusOr<std::string> crowd_version;
};

EmbeddedServices::EmbeddedServices(const Environment& environment,
                                   const std::shared_ptr<BlobStore>& renderer_blobs)
    : parts_(std::make_unique<Parts>()) {
  parts_->environment = environment;
  for (const auto& [name, bind] : PipelineServices()) {
    parts_->services[name].bind = bind;
    parts_->services[name].environment = environment;
  }
  if (renderer_blobs != nullptr) parts_->services["Renderer"].environment.blobs = renderer_blobs;
}

EmbeddedServices::~EmbeddedServices() = default;

int EmbeddedServices::SpacesAtOnce() { return parts_->environment.threads; }

absl::StatusOr<v1::Versions> EmbeddedServices::Versions() {
  auto& services = parts_->services;
  auto opening_assets = std::async(SpacesAtOnce() > 1 ? std::launch::async : std::launch::deferred,
                                   &OpenedOnUse::DataVersion, &services.at("Assets"));
  ASSIGN_OR_RETURN(const std::string of_expander, services.at("Expander").DataVersion());
  ASSIGN_OR_RETURN(const std::string of_relations, services.at("Relations").DataVersion());
  ASSIGN_OR_RETURN(const std::string of_assets, opening_assets.get());
  std::call_once(parts_->crowd_read, [this] {
    parts_->crowd_version = relations::UpToDateCrowdVersion(parts_->environment);
  });
  RETURN_IF_ERROR(parts_->crowd_version.status());
  return pipeline::WithCrowdVersion(pipeline::MakeVersions(of_expander, of_relations, of_assets),
                                    *parts_->crowd_version);
}

auto EmbeddedServices::Start(const char* service, const char* method,
                             std::shared_ptr<const Message> request, std::shared_ptr<Message> reply)
    -> Wait {
  Wait work = [opened = &parts_->services.at(service), method, request = std::move(request),
               reply = std::move(reply)]() -> absl::Status {
    ASSIGN_OR_RETURN(const Service* open, opened->Get());
    const auto found = std::ranges::find(open->methods, method, &Method::name);
    if (found == open->methods.end()) return absl::UnimplementedError(method);
    return found->answer(*request, *reply);
  };
  // Relations alone are asked beside other work. The rest runs on the thread that waits for it.
  if (SpacesAtOnce() == 1 || std::string_view(service) != "Relations") return work;
  return [done = std::async(std::launch::async, std::move(work)).share()] { return done.get(); };
}

}  // namespace diorama::embedded
