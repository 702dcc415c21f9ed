#include "services/gateway/handler.h"

#include <set>
#include <utility>

#include "common/status.h"
#include "pipeline/model_fitting.h"
#include "pipeline/request_limits.h"
#include "platform/rpc/caller.h"
#include "services/gateway/backend.h"
#include "services/gateway/client/layout_groups.h"
#include "services/gateway/jobs/crowd_wait.h"
#include "services/gateway/jobs/job_list.h"
#include "services/gateway/jobs/job_records.h"
#include "services/gateway/jobs/job_watch.h"
#include "services/gateway/scenes/background_layouts.h"

namespace diorama::gateway {
namespace {

constexpr size_t kChunkBytes = size_t{1} << 20;

absl::Status CheckSize(const char* what, size_t bytes, size_t limit) {
  if (bytes <= limit) return absl::OkStatus();
  return Invalid(what, " has ", bytes, " bytes, over the limit of ", limit);
}

absl::Status CheckSizes(const v1::GenerateRequest& request) {
  RETURN_IF_ERROR(CheckSize("versions", request.versions().ByteSizeLong(), kMaxKeyBytes));
  // A story's domain and its problem may each be as large again.
  const size_t parts = request.scene().has_story() ? 3 : 1;
  return CheckSize("a request", request.ByteSizeLong(), parts * kMaxRequestBytes);
}

absl::Status CheckRequest(const v1::GenerateRequest& request) {
  RETURN_IF_ERROR(CheckSizes(request));
  RETURN_IF_ERROR(RefuseCrowdWait(request));
  return pipeline::ValidateSceneRequest(request.scene());
}

// Completes `versions`, and then calls `make(call)`.
template <typename Made, typename Make>
absl::StatusOr<Made> InTurn(Backend& backend, bus::Lane lane, v1::Versions& versions,
                            const Call& call, const Make& make) {
  const auto run = [&](const Call& within) -> absl::StatusOr<Made> {
    ASSIGN_OR_RETURN(const v1::Versions current, backend.versions().Current(within));
    versions = Complete(versions, current);
    if (lane == bus::kBatch) RETURN_IF_ERROR(backend.versions().Check(versions));
    return make(within);
  };
  if (lane == bus::kOnDemand) {
    ASSIGN_OR_RETURN(const Admission::Pass pass, backend.requests().Enter());
    return run(call);
  }
  // It may wait long, so it counts as a watch, and takes no place from what is wanted now.
  absl::StatusOr<Made> made;
  RETURN_IF_ERROR(backend.Watch(call, [&](Call watch) {
    watch.effort = backend.EffortOf(watch.trace.request_id);
    return (made = run(watch)).status();
  }));
  return made;
}

absl::Status SendInChunks(const absl::StatusOr<std::string>& bytes, const Sink<v1::Chunk>& sink) {
  RETURN_IF_ERROR(bytes.status());
  v1::Chunk chunk;
  chunk.set_total_size(static_cast<int64_t>(bytes->size()));
  for (size_t start = 0; start < bytes->size(); start += kChunkBytes) {
    chunk.mutable_data()->assign(*bytes, start, kChunkBytes);
    if (!sink(chunk)) return absl::CancelledError("the reader has left");
  }
  return absl::OkStatus();
}

}  // namespace

Handler::Handler(const Environment& environment, bus::Broker& broker, const Options& options)
    : backend_(environment, broker, options),
      store_(*environment.store),
      book_(store_, news_, options.max_jobs, options.retention),
      runner_(backend_, book_, news_, options),
      operations_(backend_, book_, runner_, options) {}

absl::StatusOr<v1::SceneFiles> Handler::GenerateFiles(v1::GenerateRequest request, const Call& call,
                                                      const pipeline::OnStep& on_step) const {
  RETURN_IF_ERROR(CheckRequest(request));
  const bus::Lane lane = request.background() ? bus::kBatch : bus::kOnDemand;
  const auto make = [&](const Call& within) {
    return backend_.scenes().Make(request, lane, within, on_step);
  };
  return InTurn<v1::SceneFiles>(backend_, lane, *request.mutable_versions(), call, make);
}

absl::StatusOr<std::string> Handler::MakeLayouts(v1::LayoutsRequest request,
                                                 const Call& call) const {
  if (request.scenes().empty() || request.scenes_size() > kMaxLayoutsACall) {
    return Invalid("scenes: give 1 to ", kMaxLayoutsACall, ", not ", request.scenes_size());
  }
  for (int i = 0; i < request.scenes_size(); ++i) {
    const absl::Status checked = CheckRequest(RequestAt(request, i));
    if (!checked.ok()) return Invalid("scenes[", i, "]: ", checked.message());
  }
  const auto make = [&](const Call& within) {
    return LayOutInBackground(backend_.broker(), request, within);
  };
  return InTurn<std::string>(backend_, bus::kBatch, *request.mutable_versions(), call, make);
}

absl::StatusOr<v1::GenerateReply> Handler::Reply(const v1::GenerateRequest& request,
                                                 const Call& call,
                                                 const pipeline::OnStep& on_step) const {
  if (request.background() && !on_step && !pipeline::WantsFiles(request)) {
    RETURN_IF_ERROR(CheckRequest(request));
    v1::GenerateRequest complete = request;
    const auto make = [&](const Call& within) {
      return LayOutInBackground(backend_.broker(), complete, within);
    };
    return InTurn<v1::GenerateReply>(backend_, bus::kBatch, *complete.mutable_versions(), call,
                                     make);
  }
  v1::GenerateReply reply;
  ASSIGN_OR_RETURN(*reply.mutable_files(), GenerateFiles(request, call, on_step));
  absl::StatusOr<v1::Scene> scene = backend_.scenes().Load(reply.files().scene());
  if (!scene.ok()) return ExpiredAtOnce(scene.status());
  *reply.mutable_scene() = *std::move(scene);
  return reply;
}

absl::StatusOr<v1::Batch> Handler::Accept(JobBook::Requests work,
                                          const std::string& idempotency_key,
                                          const Call& call) const {
  RETURN_IF_ERROR(CheckSize("idempotency_key", idempotency_key.size(), kMaxKeyBytes));
  for (const v1::GenerateRequest& request : work) RETURN_IF_ERROR(CheckSizes(request));
  const auto fix_versions = [&](JobBook::Requests& requests) -> absl::Status {
    ASSIGN_OR_RETURN(const v1::Versions current, backend_.versions().Current(call));
    for (std::set<std::string> checked; v1::GenerateRequest & request : requests) {
      *request.mutable_versions() = Complete(request.versions(), current);
      if (!checked.insert(request.versions().SerializeAsString()).second) continue;
      RETURN_IF_ERROR(backend_.versions().Check(request.versions()));
    }
    return absl::OkStatus();
  };
  // Callers with different tokens cannot agree on keys, so each has its own.
  const std::string owner = call.caller ? call.caller->token_name : "";
  return book_.Accept(std::move(work), idempotency_key.empty() ? "" : owner + "/" + idempotency_key,
                      call.trace, fix_versions);
}

absl::StatusOr<v1::GenerateReply> Handler::Generate(const v1::GenerateRequest& request,
                                                    const Call& call) const {
  return Reply(request, call, {});
}

absl::Status Handler::GenerateWithProgress(const v1::GenerateRequest& request, const Call& call,
                                           const Sink<v1::Progress>& sink) const {
  v1::Progress progress;
  const auto report = [&](pipeline::Step step) {
    progress.set_step(NameOf(step));
    sink(progress);
  };
  ASSIGN_OR_RETURN(v1::GenerateReply reply, Reply(request, call, report));
  *progress.mutable_reply() = std::move(reply);
  sink(progress);
  return absl::OkStatus();
}

absl::StatusOr<v1::Versions> Handler::GetVersions(const v1::GetVersionsRequest& /*request*/,
                                                  const Call& call) const {
  return backend_.versions().Current(call);
}

absl::StatusOr<v1::Job> Handler::SubmitJob(const v1::SubmitJobRequest& request,
                                           const Call& call) const {
  RETURN_IF_ERROR(pipeline::ValidateSceneRequest(request.request().scene()));
  RETURN_IF_ERROR(ValidateCrowdWait(request.request()));
  ASSIGN_OR_RETURN(const v1::Batch batch,
                   Accept({request.request()}, request.idempotency_key(), call));
  return ReadJob(store_, JobId(batch.id(), 0));
}

absl::StatusOr<v1::Batch> Handler::SubmitBatch(const v1::SubmitBatchRequest& request,
                                               const Call& call) const {
  if (request.requests().empty() || request.requests_size() > kMaxBatchSize) {
    return Invalid("a batch has 1 to ", kMaxBatchSize, " requests, not ", request.requests_size());
  }
  for (const v1::GenerateRequest& each : request.requests()) RETURN_IF_ERROR(RefuseCrowdWait(each));
  return Accept({request.requests().begin(), request.requests().end()}, request.idempotency_key(),
                call);
}

absl::StatusOr<v1::Job> Handler::GetJob(const v1::JobName& name) const {
  return ReadJob(store_, name.id());
}

absl::Status Handler::WatchJob(const v1::JobName& name, const Call& call,
                               const Sink<v1::Job>& sink) const {
  return backend_.Watch(call, [&](const Call& watch) {
    return gateway::WatchJob(store_, news_, name.id(), watch, sink);
  });
}

absl::Status Handler::WatchBatch(const v1::BatchName& name, const Call& call,
                                 const Sink<v1::Job>& sink) const {
  return backend_.Watch(call, [&](const Call& watch) {
    return gateway::WatchBatch(store_, news_, name.id(), watch, sink);
  });
}

absl::StatusOr<v1::ListJobsReply> Handler::ListJobs(const v1::ListJobsRequest& request) const {
  return gateway::ListJobs(store_, request);
}

absl::StatusOr<v1::ListBatchesReply> Handler::ListBatches(
    const v1::ListBatchesRequest& request) const {
  return gateway::ListBatches(store_, request);
}

absl::StatusOr<v1::Job> Handler::CancelJob(const v1::JobName& name) const {
  ASSIGN_OR_RETURN(v1::Job job, book_.Cancel(name.id()));
  runner_.StopEnded().IgnoreError();
  return job;
}

absl::StatusOr<v1::Batch> Handler::CancelBatch(const v1::BatchName& name) const {
  ASSIGN_OR_RETURN(v1::Batch batch, ReadBatch(store_, name.id()));
  // From the last, so that each job that is cancelled does not make room for the next to start.
  for (int index = batch.size() - 1; index >= 0; --index) {
    const absl::Status status = book_.Cancel(JobId(batch.id(), index)).status();
    if (!absl::IsNotFound(status)) RETURN_IF_ERROR(status);
  }
  runner_.StopEnded().IgnoreError();
  return batch;
}

absl::StatusOr<v1::Scene> Handler::GetScene(const v1::BlobName& name) const {
  return backend_.scenes().Load(name.hash());
}

absl::Status Handler::GetBlob(const v1::BlobName& name, const Call& /*call*/,
                              const Sink<v1::Chunk>& sink) const {
  return SendInChunks(backend_.environment().blobs->Get(name.hash()), sink);
}

absl::Status Handler::GetModel(const v1::Model& model, const Call& call,
                               const Sink<v1::Chunk>& sink) const {
  return SendInChunks(FileBytes(model, call), sink);
}

absl::StatusOr<std::string> Handler::FileBytes(const v1::Model& model, const Call& call) const {
  absl::StatusOr<std::string> bytes = backend_.environment().blobs->Get(model.hash());
  if (!absl::IsNotFound(bytes.status()) || model.source().empty()) return bytes;
  ASSIGN_OR_RETURN(const Backend::Run run, backend_.Begin(call));
  ASSIGN_OR_RETURN(const auto built, pipeline::BuildAgain({model}, "", *run.stages));
  return backend_.environment().blobs->Get(built.front().hash());
}

void Handler::Drain(Clock::time_point deadline) {
  backend_.EndWatches();
  runner_.Drain(deadline);
}

}  // namespace diorama::gateway
