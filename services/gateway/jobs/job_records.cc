#include "services/gateway/jobs/job_records.h"

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "platform/rpc/binding.h"

namespace diorama::gateway {
namespace {

constexpr size_t kMaxQuotedBytes = 64;

absl::Status Missing(const char* kind, const std::string& id) {
  return absl::NotFoundError(absl::StrCat("there is no ", kind, " \"",
                                          absl::CHexEscape(id.substr(0, kMaxQuotedBytes)),
                                          "\", or it ended long ago"));
}

}  // namespace

absl::Status NoSuchJob(const std::string& id) { return Missing("job", id); }

absl::StatusOr<v1::Job> ReadJob(Store& store, const std::string& id) {
  ASSIGN_OR_RETURN(auto jobs, ReadJobs(store, {id}));
  if (!jobs[0]) return NoSuchJob(id);
  return *std::move(jobs[0]);
}

absl::StatusOr<v1::Batch> ReadBatch(Store& store, const std::string& id) {
  ASSIGN_OR_RETURN(const std::optional<std::string> record, store.Get(BatchKey(id)));
  if (!record) return Missing("batch", id);
  return Decode<v1::Batch>(*record, absl::StatusCode::kDataLoss);
}

absl::StatusOr<std::vector<std::optional<v1::Job>>> ReadJobs(Store& store,
                                                             const std::vector<std::string>& ids) {
  std::vector<std::string> keys;
  for (const std::string& id : ids) keys.push_back(JobKey(id));
  ASSIGN_OR_RETURN(const Store::Values records, store.GetMany(keys));
  std::vector<std::optional<v1::Job>> jobs(ids.size());
  for (size_t i = 0; i < ids.size(); ++i) {
    if (!records[i]) continue;
    ASSIGN_OR_RETURN(jobs[i], Decode<v1::Job>(*records[i], absl::StatusCode::kDataLoss));
  }
  return jobs;
}

}  // namespace diorama::gateway
