// How jobs lie in the store:
//
//   job/<id>        the Job. It gets a lifetime when it ends.
//   batch/<id>      the Batch, until all its jobs have expired.
//   jobs            a stream with the id of each lone job that is still to be done.
//   jobs/1 …        the same for batches. Each joins the shortest, and they share the workers.
//   batches         a stream of every Batch, in the order of acceptance.
//   ended/<batch>   a stream of the ids of its jobs, as they end. A batch of one has none.
//   failed          a stream of the ids of failed jobs, until they are retried or expire.
//
// A Job or Batch is stored as its format ("1"), a space, and the message.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "diorama/v1/gateway.pb.h"
#include "platform/store/store.h"
#include "platform/store/wall_clock.h"

namespace diorama::gateway {

inline constexpr char kJobQueue[] = "jobs";
inline constexpr std::array kJobQueues = {kJobQueue, "jobs/1", "jobs/2", "jobs/3", "jobs/4"};
inline constexpr char kBatchLog[] = "batches";
inline constexpr char kFailedJobs[] = "failed";

// A job's place in one of the queues.
struct QueuedJob {
  std::string queue;
  std::string entry_id;
  std::string job_id;

  auto operator<=>(const QueuedJob&) const = default;
};

inline std::string JobKey(const std::string& id) { return "job/" + id; }
inline std::string BatchKey(const std::string& id) { return "batch/" + id; }
inline std::string EndedStream(const std::string& batch) { return "ended/" + batch; }
inline std::string JobId(const std::string& batch, int index) {
  return batch + "-" + std::to_string(index);
}

inline bool HasEnded(const v1::Job& job) { return job.state() >= v1::Job::DONE; }

std::string EncodeRecord(const google::protobuf::Message& message);
// DATA_LOSS if it is damaged, and FAILED_PRECONDITION if a later release wrote it.
absl::Status DecodeRecord(const std::string& record, google::protobuf::Message& message);

// NOT_FOUND if there is none, or no longer.
absl::StatusOr<v1::Job> ReadJob(Store& store, const std::string& id);
absl::StatusOr<v1::Batch> ReadBatch(Store& store, const std::string& id);
absl::Status NoSuchJob(const std::string& id);

// One for each id, and nothing for a job that has expired.
absl::StatusOr<std::vector<std::optional<v1::Job>>> ReadJobs(Store& store,
                                                             const std::vector<std::string>& ids);
// The same for the entries of a stream of ids.
absl::StatusOr<std::vector<std::optional<v1::Job>>> JobsOf(Store& store,
                                                           const Store::Entries& entries);

}  // namespace diorama::gateway
