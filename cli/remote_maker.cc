#include "cli/remote_maker.h"

#include <atomic>
#include <utility>

#include "absl/strings/str_cat.h"
#include "cli/server_access.h"
#include "common/status_macros.h"
#include "pipeline/request_limits.h"
#include "platform/store/random_id.h"
#include "services/gateway/client/client.h"

namespace diorama::cli {
namespace {

using gateway::Client;

// A batch outlasts a restart of the server.
constexpr auto kBatchPatience = std::chrono::seconds(30);
// A server finds that a cached file is damaged only when it is fetched, and then makes it again.
constexpr int kMaxTries = 3;

class RemoteMaker final : public SceneMaker {
 public:
  RemoteMaker(Client client, v1::Versions versions, bool batch)
      : client_(std::move(client)), versions_(std::move(versions)), batch_(batch) {}

  absl::StatusOr<MadeScene> Make(const v1::SceneRequest& scene, const Formats& formats,
                                 const pipeline::OnStep& on_step) override {
    v1::GenerateRequest request;
    *request.mutable_scene() = scene;
    pipeline::CopyWantedFiles(formats.ToRequest(), request);
    *request.mutable_versions() = versions_;
    if (batch_) {
      ASSIGN_OR_RETURN(const v1::SceneFiles files, RunJob(request));
      auto made = Download(files, Persist([&] { return client_.GetScene(files.scene()); }));
      if (!absl::IsNotFound(made.status())) return made;  // Or it expired, and is made again now.
    }
    const auto on_name = [&](const std::string& name) {
      const auto* step = std::ranges::find(pipeline::kStepNames, name);
      if (on_step && step != pipeline::kStepNames.end())
        on_step(static_cast<pipeline::Step>(step - pipeline::kStepNames.begin()));
    };
    for (int tries = 1;; ++tries) {
      ASSIGN_OR_RETURN(const v1::GenerateReply reply,
                       Persist([&] { return client_.GenerateWithProgress(request, on_name); }));
      auto made = Download(reply.files(), reply.scene());
      if (!absl::IsNotFound(made.status()) || tries == kMaxTries) return made;
    }
  }

  absl::StatusOr<std::string> FetchModel(const v1::Model& model) override {
    return Persist([&] { return client_.GetModel(model); });
  }

 private:
  template <typename Attempt>
  std::invoke_result_t<Attempt> Persist(const Attempt& attempt) const {
    return gateway::PersistFor(batch_ ? kBatchPatience : kTerminalPatience, attempt);
  }

  absl::StatusOr<v1::SceneFiles> RunJob(const v1::GenerateRequest& request) {
    v1::SubmitJobRequest submission;
    *submission.mutable_request() = request;
    submission.set_idempotency_key(absl::StrCat(run_name_, " ", submitted_++));
    // By the one request id, the server shares its workers between this run and others.
    const Call call{.trace = {.request_id = run_name_}};
    ASSIGN_OR_RETURN(v1::Job job, Persist([&] { return client_.SubmitJob(submission, call); }));
    const std::string id = job.id();
    ASSIGN_OR_RETURN(job, Persist([&] { return client_.AwaitJob(id); }));
    if (job.state() == v1::Job::DONE) return job.files();
    if (job.state() == v1::Job::CANCELLED) return absl::CancelledError("its job was cancelled");
    return StatusFromWire(job.error().code(), job.error().message());
  }

  absl::StatusOr<MadeScene> Download(const v1::SceneFiles& files,
                                     absl::StatusOr<v1::Scene> scene) const {
    RETURN_IF_ERROR(scene.status());
    return FetchFiles(*std::move(scene), files, [&](const std::string& hash) {
      return Persist([&] { return client_.GetBlob(hash); });
    });
  }

  const Client client_;
  const v1::Versions versions_;
  const bool batch_;
  const std::string run_name_ = RandomId();
  std::atomic<int64_t> submitted_ = 0;
};

}  // namespace

absl::StatusOr<std::unique_ptr<SceneMaker>> OpenRemoteMaker(const MakerOptions& options) {
  ASSIGN_OR_RETURN(Client client, ConnectTo(options.server));
  ASSIGN_OR_RETURN(const v1::Versions versions, Greet(client, options.server));
  ASSIGN_OR_RETURN(v1::Versions settled, options.versions.Settle(versions));
  return std::make_unique<RemoteMaker>(std::move(client), std::move(settled), options.batch);
}

}  // namespace diorama::cli
