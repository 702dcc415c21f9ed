#include "services/gateway/jobs/job_records.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "common/utf8.h"

namespace diorama::gateway {
namespace {

constexpr int kFormat = 1;

absl::Status Missing(const char* kind, const std::string& id) {
  return absl::NotFoundError(
      absl::StrCat("there is no ", kind, " ", Quoted(id), ", or it ended long ago"));
}

}  // namespace

std::string EncodeRecord(const google::protobuf::Message& message) {
  return absl::StrCat(kFormat, " ", message.SerializeAsString());
}

absl::Status DecodeRecord(const std::string& record, google::protobuf::Message& message) {
  const std::pair<std::string, std::string> parts = absl::StrSplit(record, absl::MaxSplits(' ', 1));
  int format = 0;
  const bool has_format = absl::SimpleAtoi(parts.first, &format) && format > 0;
  if (has_format && format > kFormat) {
    return absl::FailedPreconditionError(
        "a stored job is in a newer format than this release reads; update Diorama");
  }
  if (has_format && message.ParseFromString(parts.second)) return absl::OkStatus();
  return absl::DataLossError("a stored job is damaged; restore a backup");
}

absl::Status NoSuchJob(const std::string& id) { return Missing("job", id); }

absl::StatusOr<v1::Job> ReadJob(Store& store, const std::string& id) {
  ASSIGN_OR_RETURN(auto jobs, ReadJobs(store, {id}));
  if (!jobs[0]) return NoSuchJob(id);
  return *std::move(jobs[0]);
}

absl::StatusOr<v1::Batch> ReadBatch(Store& store, const std::string& id) {
  ASSIGN_OR_RETURN(const std::optional<std::string> record, store.Get(BatchKey(id)));
  if (!record) return Missing("batch", id);
  v1::Batch batch;
  RETURN_IF_ERROR(DecodeRecord(*record, batch));
  return batch;
}

absl::StatusOr<std::vector<std::optional<v1::Job>>> ReadJobs(Store& store,
                                                             const std::vector<std::string>& ids) {
  std::vector<std::string> keys;
  for (const std::string& id : ids) keys.push_back(JobKey(id));
  ASSIGN_OR_RETURN(const Store::Values records, store.GetMany(keys));
  std::vector<std::optional<v1::Job>> jobs(ids.size());
  for (size_t i = 0; i < ids.size(); ++i) {
    if (records[i]) RETURN_IF_ERROR(DecodeRecord(*records[i], jobs[i].emplace()));
  }
  return jobs;
}

absl::StatusOr<std::vector<std::optional<v1::Job>>> JobsOf(Store& store,
                                                           const Store::Entries& entries) {
  std::vector<std::string> ids;
  for (const StreamEntry& entry : entries) ids.push_back(entry.value);
  return ReadJobs(store, ids);
}

}  // namespace diorama::gateway
