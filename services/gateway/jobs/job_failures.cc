#include "services/gateway/jobs/job_failures.h"

#include <set>
#include <utility>

#include "common/status_macros.h"
#include "services/gateway/jobs/job_records.h"

namespace diorama::gateway {
namespace {

constexpr int kPage = 1000;

absl::StatusOr<std::vector<std::optional<v1::Job>>> JobsOf(Store& store,
                                                           const Store::Entries& entries) {
  std::vector<std::string> ids;
  for (const StreamEntry& entry : entries) ids.push_back(entry.value);
  return ReadJobs(store, ids);
}

}  // namespace

absl::StatusOr<std::vector<v1::Job>> ReadFailures(Store& store, int limit) {
  ASSIGN_OR_RETURN(const Store::Entries entries, store.Read(kFailedJobs, "", limit));
  ASSIGN_OR_RETURN(auto jobs, JobsOf(store, entries));
  std::vector<v1::Job> failures;
  for (std::optional<v1::Job>& job : jobs) {
    if (job) failures.push_back(*std::move(job));
  }
  return failures;
}

absl::Status ForgetFailures(Store& store, const std::vector<std::string>& job_ids) {
  std::set<std::string> left(job_ids.begin(), job_ids.end());
  Change change;
  for (std::string after; !left.empty();) {
    ASSIGN_OR_RETURN(const Store::Entries entries, store.Read(kFailedJobs, after, kPage));
    if (entries.empty()) break;
    for (const StreamEntry& entry : entries) {
      if (left.erase(entry.value) > 0) change.Remove(kFailedJobs, entry.id);
    }
    after = entries.back().id;
  }
  return change.writes.empty() ? absl::OkStatus() : store.Commit(change).status();
}

absl::Status SweepFailures(Store& store) {
  // They expire in the order of the list, so a page that keeps any is the last to look at.
  while (true) {
    ASSIGN_OR_RETURN(const Store::Entries entries, store.Read(kFailedJobs, "", kPage));
    ASSIGN_OR_RETURN(const auto jobs, JobsOf(store, entries));
    Change change;
    for (size_t i = 0; i < entries.size(); ++i) {
      if (!jobs[i]) change.Remove(kFailedJobs, entries[i].id);
    }
    if (!change.writes.empty()) RETURN_IF_ERROR(store.Commit(change).status());
    if (change.writes.size() < kPage) return absl::OkStatus();
  }
}

}  // namespace diorama::gateway
