#include "cli/remote_maker.h"

#include <atomic>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "common/status.h"
#include "pipeline/request_limits.h"
#include "platform/files/files.h"
#include "platform/store/random_id.h"
#include "services/gateway/client/layout_groups.h"

namespace diorama::cli {
namespace {

using gateway::Client;
using pipeline::MadeScene;

// How long a server that has answered may then be away, for someone who waits at a terminal.
constexpr auto kTerminalPatience = std::chrono::seconds(2);
// A batch outlasts a restart of the server.
constexpr auto kBatchPatience = std::chrono::seconds(30);
// A server finds that a cached file is damaged only when it is fetched, and then makes it again.
constexpr int kMaxTries = 3;

class RemoteMaker final : public pipeline::SceneMaker {
 public:
  RemoteMaker(Client client, v1::Versions versions, bool batch)
      : client_(std::move(client)), versions_(std::move(versions)), batch_(batch) {}

  absl::StatusOr<MadeScene> Make(v1::GenerateRequest request,
                                 const pipeline::OnStep& on_step) override {
    *request.mutable_versions() = versions_;
    if (batch_) {
      ASSIGN_OR_RETURN(v1::GenerateReply reply, MakeInTurn(request));
      absl::StatusOr<MadeScene> made = Download(std::move(reply));
      if (!absl::IsNotFound(made.status())) return made;  // Or it expired, and is made again now.
    }
    const auto on_name = [&](const std::string& name) {
      const auto* step = std::ranges::find(pipeline::kStepNames, name);
      if (on_step && step != pipeline::kStepNames.end())
        on_step(static_cast<pipeline::Step>(step - pipeline::kStepNames.begin()));
    };
    for (int tries = 1;; ++tries) {
      ASSIGN_OR_RETURN(v1::GenerateReply reply,
                       Persist([&] { return client_.GenerateWithProgress(request, on_name); }));
      auto made = Download(std::move(reply));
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

  // By the one request id, the server shares its workers between this run and others.
  Call CallOfRun() const { return {.trace = {.request_id = run_name_}}; }

  absl::StatusOr<v1::GenerateReply> MakeInBackground(const v1::GenerateRequest& request) {
    v1::LayoutsReply::Result result;
    if (!pipeline::WantsFiles(request)) result = groups_.Make(request.scene());
    if (result.has_error()) return StatusFromWire(result.error().code(), result.error().message());
    if (!result.has_scene()) return client_.Generate(request, CallOfRun());
    v1::GenerateReply reply;
    reply.mutable_scene()->Swap(result.mutable_scene());
    return reply;
  }

  // One call costs a server far less than a job. A job is for when that fails: it waits out
  // whatever is away, and any gateway can finish it.
  absl::StatusOr<v1::GenerateReply> MakeInTurn(v1::GenerateRequest request) {
    request.set_background(true);
    absl::StatusOr<v1::GenerateReply> reply = MakeInBackground(request);
    const absl::Status& status = reply.status();
    if (status.ok() || absl::IsInvalidArgument(status) || absl::IsNotFound(status) ||
        absl::IsAborted(status)) {
      return reply;
    }
    request.clear_background();
    ASSIGN_OR_RETURN(*reply.emplace().mutable_files(), RunJob(request));
    return reply;
  }

  absl::StatusOr<v1::SceneFiles> RunJob(const v1::GenerateRequest& request) {
    v1::SubmitJobRequest submission;
    *submission.mutable_request() = request;
    submission.set_idempotency_key(absl::StrCat(run_name_, " ", submitted_++));
    ASSIGN_OR_RETURN(v1::Job job,
                     Persist([&] { return client_.SubmitJob(submission, CallOfRun()); }));
    const std::string id = job.id();
    ASSIGN_OR_RETURN(job, Persist([&] { return client_.AwaitJob(id); }));
    if (job.state() == v1::Job::DONE) return job.files();
    if (job.state() == v1::Job::CANCELLED) return absl::CancelledError("its job was cancelled");
    return StatusFromWire(job.error().code(), job.error().message());
  }

  absl::StatusOr<MadeScene> Download(v1::GenerateReply reply) const {
    if (!reply.has_scene()) {
      ASSIGN_OR_RETURN(*reply.mutable_scene(),
                       Persist([&] { return client_.GetScene(reply.files().scene()); }));
    }
    return pipeline::FetchFiles(std::move(reply), [&](const std::string& hash) {
      return Persist([&] { return client_.GetBlob(hash); });
    });
  }

  const Client client_;
  const v1::Versions versions_;
  const bool batch_;
  const std::string run_name_ = RandomId();
  gateway::LayoutGroups groups_{client_.channel(), versions_, CallOfRun()};
  std::atomic<int64_t> submitted_ = 0;
};

}  // namespace

absl::StatusOr<Client> Connect(const Arguments& arguments, const std::string& server) {
  ClientCredentials credentials;
  credentials.tls = arguments.Has("--tls") || arguments.Has("--tls-ca-file");
  if (const std::string path = arguments.Text("--tls-ca-file"); !path.empty()) {
    ASSIGN_OR_RETURN(credentials.authorities, ReadSecret("--tls-ca-file", path));
    if (!absl::StrContains(credentials.authorities, "BEGIN CERTIFICATE")) {
      return Invalid("--tls-ca-file " + path + " holds no certificate in PEM");
    }
  }
  if (const std::string path = arguments.Text("--token-file"); !path.empty()) {
    ASSIGN_OR_RETURN(credentials.token, ReadSecret("--token-file", path));
    if (!std::ranges::all_of(credentials.token, absl::ascii_isgraph)) {
      return Invalid("--token-file " + path + " must hold one token alone");
    }
  }
  return Client::To(server, credentials);
}

absl::StatusOr<v1::Versions> Greet(const Client& client, const std::string& server) {
  // A gateway that has just started waits up to five seconds for its workers.
  constexpr auto kTimeout = std::chrono::seconds(10);
  absl::StatusOr<v1::Versions> versions = client.GetVersions(Call::Within(kTimeout));
  if (!absl::IsDeadlineExceeded(versions.status())) return versions;
  return absl::UnavailableError("the server at " + server + " does not answer");
}

std::unique_ptr<pipeline::SceneMaker> MakeRemoteMaker(Client client, v1::Versions versions,
                                                      bool is_batch) {
  return std::make_unique<RemoteMaker>(std::move(client), std::move(versions), is_batch);
}

}  // namespace diorama::cli
