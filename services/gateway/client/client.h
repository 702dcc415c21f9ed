#pragma once

#include <functional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "diorama/v1/gateway.pb.h"
#include "platform/rpc/grpc_channel.h"

namespace diorama::gateway {

// The Gateway service of gateway.proto, which says what each method does and how it fails.
// Thread-safe and cheap to copy.
//
//   ASSIGN_OR_RETURN(const Client client, Client::To("127.0.0.1:7400"));
//   ASSIGN_OR_RETURN(const v1::GenerateReply reply, client.Generate(request, Call::Within(200ms)));
//   for (const v1::Model& model : reply.scene().models()) Load(client.GetModel(model));
class Client {
 public:
  // `server` is HOST:PORT. It connects on first use.
  static absl::StatusOr<Client> To(const std::string& server,
                                   const ClientCredentials& credentials = {});

  absl::StatusOr<v1::GenerateReply> Generate(const v1::GenerateRequest& request,
                                             const Call& call = {}) const {
    return channel_.Ask<v1::GenerateReply>(Path("Generate"), request, call);
  }
  absl::StatusOr<v1::GenerateReply> GenerateWithProgress(
      const v1::GenerateRequest& request, const std::function<void(const std::string&)>& on_step,
      const Call& call = {}) const;
  absl::StatusOr<v1::Versions> GetVersions(const Call& call = {}) const {
    return channel_.Ask<v1::Versions>(Path("GetVersions"), v1::GetVersionsRequest(), call);
  }

  absl::StatusOr<v1::Job> SubmitJob(const v1::SubmitJobRequest& request,
                                    const Call& call = {}) const {
    return channel_.Ask<v1::Job>(Path("SubmitJob"), request, call);
  }
  absl::StatusOr<v1::Batch> SubmitBatch(const v1::SubmitBatchRequest& request,
                                        const Call& call = {}) const {
    return channel_.Ask<v1::Batch>(Path("SubmitBatch"), request, call);
  }
  absl::StatusOr<v1::Job> GetJob(const std::string& id, const Call& call = {}) const {
    return channel_.Ask<v1::Job>(Path("GetJob"), Named<v1::JobName>(id), call);
  }
  // Watches a job, and returns it when it has ended, in whichever way.
  absl::StatusOr<v1::Job> AwaitJob(const std::string& id, const Call& call = {}) const;
  absl::Status WatchJob(const std::string& id, const Sink<v1::Job>& on_change,
                        const Call& call = {}) const {
    return channel_.Stream(Path("WatchJob"), Named<v1::JobName>(id), call, on_change);
  }
  absl::Status WatchBatch(const std::string& id, const Sink<v1::Job>& on_end,
                          const Call& call = {}) const {
    return channel_.Stream(Path("WatchBatch"), Named<v1::BatchName>(id), call, on_end);
  }
  absl::StatusOr<v1::ListJobsReply> ListJobs(const v1::ListJobsRequest& request,
                                             const Call& call = {}) const {
    return channel_.Ask<v1::ListJobsReply>(Path("ListJobs"), request, call);
  }
  absl::StatusOr<v1::Job> CancelJob(const std::string& id, const Call& call = {}) const {
    return channel_.Ask<v1::Job>(Path("CancelJob"), Named<v1::JobName>(id), call);
  }
  absl::StatusOr<v1::Batch> CancelBatch(const std::string& id, const Call& call = {}) const {
    return channel_.Ask<v1::Batch>(Path("CancelBatch"), Named<v1::BatchName>(id), call);
  }

  absl::StatusOr<v1::Scene> GetScene(const std::string& hash, const Call& call = {}) const {
    return channel_.Ask<v1::Scene>(Path("GetScene"), BlobNamed(hash), call);
  }
  // The whole file. DATA_LOSS if it does not have its hash.
  absl::StatusOr<std::string> GetBlob(const std::string& hash, const Call& call = {}) const;
  absl::StatusOr<std::string> GetModel(const v1::Model& model, const Call& call = {}) const;

  // For the other services of the front door.
  const GrpcChannel& channel() const { return channel_; }

 private:
  explicit Client(GrpcChannel channel) : channel_(std::move(channel)) {}

  static std::string Path(const char* method) { return MethodPath("Gateway", method); }

  template <typename Name>
  static Name Named(const std::string& id) {
    Name name;
    name.set_id(id);
    return name;
  }

  static v1::BlobName BlobNamed(const std::string& hash) {
    v1::BlobName name;
    name.set_hash(hash);
    return name;
  }

  GrpcChannel channel_;
};

// Tries `attempt` again while it is UNAVAILABLE, for up to `patience`, and while the server is
// busy, for as long as that lasts. A submission needs an idempotency key to be tried twice.
absl::Status Persist(Clock::duration patience, const std::function<absl::Status()>& attempt);

template <typename Attempt>
auto PersistFor(Clock::duration patience, const Attempt& attempt) {
  decltype(attempt()) result;
  Persist(patience, [&] { return (result = attempt()).status(); }).IgnoreError();
  return result;
}

}  // namespace diorama::gateway
