#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "diorama/v1/gateway.pb.h"
#include "diorama/v1/layouts.pb.h"
#include "services/gateway/backend.h"
#include "services/gateway/jobs/job_book.h"
#include "services/gateway/jobs/job_runner.h"
#include "services/gateway/operations/operations.h"

namespace diorama::gateway {

inline constexpr size_t kMaxRequestBytes = size_t{1} << 20;  // One GenerateRequest.
inline constexpr int kMaxBatchSize = 10'000;
inline constexpr size_t kMaxKeyBytes = 256;  // An idempotency key or a version.

// The Gateway service, whose methods gateway.proto describes. While it lives, it also runs jobs.
// Thread-safe.
class Handler {
 public:
  // `broker` must outlive it.
  Handler(const Environment& environment, bus::Broker& broker, const Options& options);

  absl::StatusOr<v1::GenerateReply> Generate(const v1::GenerateRequest& request,
                                             const Call& call) const;
  absl::Status GenerateWithProgress(const v1::GenerateRequest& request, const Call& call,
                                    const Sink<v1::Progress>& sink) const;
  absl::StatusOr<v1::Versions> GetVersions(const v1::GetVersionsRequest& request,
                                           const Call& call) const;

  absl::StatusOr<v1::Job> SubmitJob(const v1::SubmitJobRequest& request, const Call& call) const;
  absl::StatusOr<v1::Batch> SubmitBatch(const v1::SubmitBatchRequest& request,
                                        const Call& call) const;
  absl::StatusOr<v1::Job> GetJob(const v1::JobName& name) const;
  absl::Status WatchJob(const v1::JobName& name, const Call& call, const Sink<v1::Job>& sink) const;
  absl::Status WatchBatch(const v1::BatchName& name, const Call& call,
                          const Sink<v1::Job>& sink) const;
  absl::StatusOr<v1::ListJobsReply> ListJobs(const v1::ListJobsRequest& request) const;
  absl::StatusOr<v1::ListBatchesReply> ListBatches(const v1::ListBatchesRequest& request) const;
  absl::StatusOr<v1::Job> CancelJob(const v1::JobName& name) const;
  absl::StatusOr<v1::Batch> CancelBatch(const v1::BatchName& name) const;

  absl::StatusOr<v1::Scene> GetScene(const v1::BlobName& name) const;
  absl::Status GetBlob(const v1::BlobName& name, const Call& call,
                       const Sink<v1::Chunk>& sink) const;
  absl::Status GetModel(const v1::Model& model, const Call& call,
                        const Sink<v1::Chunk>& sink) const;

  // Of layouts.proto. The v1::LayoutsReply is encoded, as the workers send it.
  absl::StatusOr<std::string> MakeLayouts(v1::LayoutsRequest request, const Call& call) const;

  // The same without the messages around the bytes, for HTTP.
  absl::StatusOr<v1::SceneFiles> GenerateFiles(v1::GenerateRequest request, const Call& call,
                                               const pipeline::OnStep& on_step = {}) const;
  // Of `model`, only the hash need be set. With a source too, it can be built again.
  absl::StatusOr<std::string> FileBytes(const v1::Model& model, const Call& call) const;

  // For the other services of the front door.
  Backend& backend() const { return backend_; }
  const Operations& operations() const { return operations_; }

  // Sets the gauges of queues and workers.
  void UpdateGauges() const { operations_.UpdateGauges(); }

  // Ends all watches with UNAVAILABLE, and finishes the jobs that it is running. At `deadline` it
  // gives them back. Other calls go on working.
  void Drain(Clock::time_point deadline);

 private:
  absl::StatusOr<v1::GenerateReply> Reply(const v1::GenerateRequest& request, const Call& call,
                                          const pipeline::OnStep& on_step) const;
  absl::StatusOr<v1::Batch> Accept(JobBook::Requests work, const std::string& idempotency_key,
                                   const Call& call) const;

  // Each is thread-safe by itself.
  mutable Backend backend_;
  Store& store_;
  mutable JobNews news_;
  mutable JobBook book_;
  mutable JobRunner runner_;
  const Operations operations_;
};

}  // namespace diorama::gateway
