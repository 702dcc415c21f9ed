#include "embedded/local_maker.h"

#include <map>
#include <mutex>

#include "absl/strings/str_format.h"
#include "pipeline/model_fitting.h"
#include "pipeline/request_limits.h"
#include "platform/knowledge/manifest.h"
#include "platform/store/editions.h"
#include "services/assets/added/added_models.h"

namespace diorama::embedded {

// Reads another store, and holds what is put in memory until it is taken. A command's GLBs and
// pictures go to the user's folder, so a copy in the cache would only fill the disk.
class LocalMaker::Outbox final : public BlobStore {
 public:
  explicit Outbox(std::shared_ptr<BlobStore> below) : below_(std::move(below)) {}

  absl::StatusOr<std::string> Put(std::string_view bytes) override {
    const std::lock_guard lock(mutex_);
    // The name goes no further than Take, so it need only look like a hash.
    return held_.emplace(absl::StrFormat("%032x", ++puts_), bytes).first->first;
  }

  absl::StatusOr<std::string> Get(const std::string& hash) override {
    if (const std::lock_guard lock(mutex_); held_.contains(hash)) return held_.find(hash)->second;
    return below_->Get(hash);
  }

  bool Contains(const std::string& hash) override {
    if (const std::lock_guard lock(mutex_); held_.contains(hash)) return true;
    return below_->Contains(hash);
  }

  // Each Put can be taken once.
  absl::StatusOr<std::string> Take(const std::string& hash) {
    if (const std::lock_guard lock(mutex_); auto node = held_.extract(hash)) {
      return std::move(node.mapped());
    }
    return below_->Get(hash);
  }

 private:
  std::shared_ptr<BlobStore> below_;
  std::mutex mutex_;
  std::map<std::string, std::string> held_;
  uint64_t puts_ = 0;
};

namespace {

Environment WithThreads(Environment environment, int threads) {
  environment.threads = threads;
  return environment;
}

}  // namespace

LocalMaker::LocalMaker(int threads, const Environment& environment, v1::Versions versions)
    : environment_(WithThreads(environment, threads)),
      versions_(std::move(versions)),
      outbox_(std::make_shared<Outbox>(environment_.blobs)),
      services_(environment_, outbox_) {}

auto LocalMaker::At(const v1::Versions& versions) const
    -> absl::StatusOr<std::unique_ptr<SceneMaker>> {
  Environment pinned = environment_;
  std::shared_ptr<Store>& store = pinned.store;
  ASSIGN_OR_RETURN(store, StoreAtVersion(store, versions.knowledge(), kKnowledgeManifestKey));
  ASSIGN_OR_RETURN(store, StoreAtVersion(store, versions.library(), assets::kAddedModelsKey));
  return std::make_unique<LocalMaker>(pinned.threads, pinned, versions);
}

absl::StatusOr<pipeline::MadeScene> LocalMaker::Make(v1::GenerateRequest request,
                                                     const pipeline::OnStep& on_step) {
  RETURN_IF_ERROR(pipeline::ValidateSceneRequest(request.scene()));
  ASSIGN_OR_RETURN(*request.mutable_versions(),
                   versions_.generator().empty() ? services_.Versions() : versions_);
  return Generate(request, on_step, std::nullopt);
}

absl::StatusOr<std::string> LocalMaker::FetchModel(const v1::Model& model) {
  absl::StatusOr<std::string> bytes = environment_.blobs->Get(model.hash());
  if (!absl::IsNotFound(bytes.status())) return bytes;
  RETURN_IF_ERROR(pipeline::BuildAgain({model}, "", services_).status());
  return environment_.blobs->Get(model.hash());
}

absl::StatusOr<pipeline::MadeScene> LocalMaker::Generate(const v1::GenerateRequest& request,
                                                         const pipeline::OnStep& on_step,
                                                         std::optional<v1::Scene> laid_out,
                                                         const Call& call) {
  CalledServices services(services_, call);
  ASSIGN_OR_RETURN(auto reply, pipeline::Generate(request, services, on_step, std::move(laid_out)));
  return pipeline::FetchFiles(std::move(reply), std::bind_front(&Outbox::Take, outbox_));
}

absl::StatusOr<std::string> LocalMaker::RenderModels(const v1::RenderModelsRequest& request) {
  ASSIGN_OR_RETURN(const auto reply,
                   services_.Ask<v1::RenderModelsReply>("Renderer", "RenderModels", request).get());
  return outbox_->Take(reply.picture());
}

}  // namespace diorama::embedded
