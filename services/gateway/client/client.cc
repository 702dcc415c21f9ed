#include "services/gateway/client/client.h"

#include <optional>
#include <thread>

#include "common/status.h"
#include "platform/blobs/content_hash.h"

namespace diorama::gateway {
namespace {

constexpr auto kRetryPause = std::chrono::milliseconds(100);

// `request` has the file's hash.
template <typename Request>
absl::StatusOr<std::string> Download(const GrpcChannel& channel, const std::string& path,
                                     const Request& request, const Call& call) {
  std::string bytes;
  RETURN_IF_ERROR(channel.Stream<v1::Chunk>(path, request, call, [&](const v1::Chunk& chunk) {
    return bytes.append(chunk.data()).size() <= kMaxBlobBytes;
  }));
  if (ContentHash(bytes) == request.hash()) return bytes;
  return absl::DataLossError("the server sent other bytes than those of " + request.hash());
}

}  // namespace

absl::StatusOr<Client> Client::To(const std::string& server, const ClientCredentials& credentials) {
  ASSIGN_OR_RETURN(const Address address, ParseAddress(server));
  return Client(GrpcChannel(address, credentials));
}

absl::StatusOr<v1::GenerateReply> Client::GenerateWithProgress(
    const v1::GenerateRequest& request, const std::function<void(const std::string&)>& on_step,
    const Call& call) const {
  absl::StatusOr<v1::GenerateReply> reply = absl::InternalError("the server sent no reply");
  RETURN_IF_ERROR(channel_.Stream<v1::Progress>(Path("GenerateWithProgress"), request, call,
                                                [&](const v1::Progress& progress) {
                                                  if (progress.has_reply())
                                                    reply = progress.reply();
                                                  if (progress.has_step() && on_step)
                                                    on_step(progress.step());
                                                  return true;
                                                }));
  return reply;
}

absl::StatusOr<v1::Job> Client::AwaitJob(const std::string& id, const Call& call) const {
  v1::Job last;
  const auto keep = [&](const v1::Job& job) {
    last = job;
    return true;
  };
  RETURN_IF_ERROR(WatchJob(id, keep, call));
  return last;
}

absl::StatusOr<std::string> Client::GetBlob(const std::string& hash, const Call& call) const {
  return Download(channel_, Path("GetBlob"), BlobNamed(hash), call);
}

absl::StatusOr<std::string> Client::GetModel(const v1::Model& model, const Call& call) const {
  return Download(channel_, Path("GetModel"), model, call);
}

absl::Status Persist(Clock::duration patience, const std::function<absl::Status()>& attempt) {
  std::optional<Clock::time_point> failing_since;
  while (true) {
    const absl::Status status = attempt();
    if (const auto hint = RetryAfter(status); hint.count() > 0) {
      failing_since.reset();
      std::this_thread::sleep_for(hint);
      continue;
    }
    if (!failing_since) failing_since = Clock::now();
    if (!absl::IsUnavailable(status) || Clock::now() - *failing_since >= patience) return status;
    std::this_thread::sleep_for(kRetryPause);
  }
}

}  // namespace diorama::gateway
