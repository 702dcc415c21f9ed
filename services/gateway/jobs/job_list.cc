#include "services/gateway/jobs/job_list.h"

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "common/words.h"
#include "re2/re2.h"
#include "services/gateway/jobs/job_records.h"

namespace diorama::gateway {
namespace {

constexpr int kDefaultPage = 100;
constexpr int kMaxPage = 1000;
constexpr size_t kMaxWordsBytes = 200;
// A page ends early past this, to stay under the 4 MiB that gRPC clients take by default.
constexpr size_t kMaxPageBytes = size_t{2} << 20;

// The job `index` of the batch that follows the entry `after` in the log.
struct Position {
  std::string after;
  int index = 0;
};

struct LoggedBatch {
  std::string entry_id;
  v1::Batch batch;
};

absl::StatusOr<int> PageSize(int asked) {
  if (asked < 0) return Invalid("page_size must not be negative");
  return asked == 0 ? kDefaultPage : std::min(asked, kMaxPage);
}

absl::StatusOr<Position> ParseToken(const std::string& token) {
  if (token.empty()) return Position();
  const std::pair<std::string, std::string> parts = absl::StrSplit(token, absl::MaxSplits('.', 1));
  Position position{parts.first};
  if (absl::SimpleAtoi(parts.second, &position.index) && position.index >= 0 &&
      (position.after.empty() || CheckEntryId(position.after).ok())) {
    return position;
  }
  return Invalid("page_token must be a reply's next_page_token");
}

absl::StatusOr<std::vector<LoggedBatch>> ReadLog(Store& store, const std::string& after,
                                                 int limit) {
  ASSIGN_OR_RETURN(const Store::Entries entries, store.Read(kBatchLog, after, limit));
  std::vector<LoggedBatch> batches;
  for (const StreamEntry& entry : entries) {
    batches.push_back({entry.id});
    RETURN_IF_ERROR(DecodeRecord(entry.value, batches.back().batch));
  }
  return batches;
}

// Looks from the last job back, as that is the likeliest to be there.
absl::StatusOr<bool> HasJobs(Store& store, const v1::Batch& batch) {
  for (int index = batch.size(); index > 0;) {
    std::vector<std::string> keys;
    while (index > 0 && keys.size() < kDefaultPage)
      keys.push_back(JobKey(JobId(batch.id(), --index)));
    ASSIGN_OR_RETURN(const Store::Values records, store.GetMany(keys));
    if (std::ranges::any_of(records, &std::optional<std::string>::has_value)) return true;
  }
  return false;
}

bool HasWords(const v1::Job& job, const std::vector<std::string>& words) {
  if (words.empty()) return true;
  static const RE2 kProblemName(R"((?i)\(\s*problem\s+([^\s()]+))");
  std::string name = job.request().scene().prompt();
  RE2::PartialMatch(job.request().scene().story().problem(), kProblemName, &name);
  const std::string key = NameKey(name);
  return std::ranges::all_of(words,
                             [&](const std::string& word) { return absl::StrContains(key, word); });
}

}  // namespace

absl::StatusOr<v1::ListJobsReply> ListJobs(Store& store, const v1::ListJobsRequest& request) {
  ASSIGN_OR_RETURN(const int page, PageSize(request.page_size()));
  if (request.words().size() > kMaxWordsBytes) {
    return Invalid("words is over the limit of ", kMaxWordsBytes, " bytes; search for fewer");
  }
  const std::vector<std::string> words = SplitWords(NameKey(request.words()));
  const bool takes_all = request.state() == v1::Job::STATE_UNSPECIFIED && words.empty();
  const int to_look_at = takes_all ? page : kMaxPage;
  ASSIGN_OR_RETURN(Position position, ParseToken(request.page_token()));
  std::vector<LoggedBatch> batches(1);
  if (request.batch().empty()) {
    ASSIGN_OR_RETURN(batches, ReadLog(store, position.after, to_look_at + 1));
  } else {
    ASSIGN_OR_RETURN(batches[0].batch, ReadBatch(store, request.batch()));
  }

  // One more than is looked at, to know whether there is another page.
  std::vector<std::string> ids;
  std::vector<Position> positions;
  for (const auto& [entry_id, batch] : batches) {
    for (; position.index < batch.size() && std::ssize(ids) <= to_look_at; ++position.index) {
      ids.push_back(JobId(batch.id(), position.index));
      positions.push_back(position);
    }
    position = {entry_id};
  }
  ASSIGN_OR_RETURN(auto jobs, ReadJobs(store, ids));

  v1::ListJobsReply reply;
  size_t bytes = 0;
  for (int i = 0; i < std::ssize(jobs); ++i) {
    if (i == to_look_at || reply.jobs_size() == page || bytes > kMaxPageBytes) {
      reply.set_next_page_token(absl::StrCat(positions[i].after, ".", positions[i].index));
      break;
    }
    if (!jobs[i] || !HasWords(*jobs[i], words)) continue;
    if (request.state() != v1::Job::STATE_UNSPECIFIED && jobs[i]->state() != request.state())
      continue;
    bytes += jobs[i]->ByteSizeLong();
    *reply.add_jobs() = *std::move(jobs[i]);
  }
  return reply;
}

absl::StatusOr<v1::ListBatchesReply> ListBatches(Store& store,
                                                 const v1::ListBatchesRequest& request) {
  ASSIGN_OR_RETURN(const int page, PageSize(request.page_size()));
  ASSIGN_OR_RETURN(const Position position, ParseToken(request.page_token()));
  ASSIGN_OR_RETURN(std::vector<LoggedBatch> batches, ReadLog(store, position.after, page + 1));
  v1::ListBatchesReply reply;
  if (std::ssize(batches) > page) {
    batches.pop_back();
    reply.set_next_page_token(batches.back().entry_id + ".0");
  }
  for (LoggedBatch& logged : batches) *reply.add_batches() = std::move(logged.batch);
  return reply;
}

absl::Status SweepBatches(Store& store, std::chrono::milliseconds retention, const Call& call) {
  for (std::string after; call.Check().ok();) {
    ASSIGN_OR_RETURN(const std::vector<LoggedBatch> batches, ReadLog(store, after, kDefaultPage));
    Change change;
    bool reached_recent = batches.empty();
    for (const auto& [entry_id, batch] : batches) {
      after = entry_id;
      reached_recent = batch.accepted_ms() + retention.count() > NowMs();
      if (reached_recent) break;
      ASSIGN_OR_RETURN(const bool has_jobs, HasJobs(store, batch));
      if (has_jobs) continue;
      // Another gateway may have swept it, and its key been used again.
      change.Expect(BatchKey(batch.id()), EncodeRecord(batch));
      change.Delete(BatchKey(batch.id())).Drop(EndedStream(batch.id())).Remove(kBatchLog, entry_id);
    }
    if (!change.writes.empty()) RETURN_IF_ERROR(store.Commit(change).status());
    if (reached_recent) break;
  }
  return absl::OkStatus();
}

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
    ASSIGN_OR_RETURN(const Store::Entries entries, store.Read(kFailedJobs, after, kMaxPage));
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
    ASSIGN_OR_RETURN(const Store::Entries entries, store.Read(kFailedJobs, "", kMaxPage));
    ASSIGN_OR_RETURN(const auto jobs, JobsOf(store, entries));
    Change change;
    for (size_t i = 0; i < entries.size(); ++i) {
      if (!jobs[i]) change.Remove(kFailedJobs, entries[i].id);
    }
    if (!change.writes.empty()) RETURN_IF_ERROR(store.Commit(change).status());
    if (change.writes.size() < kMaxPage) return absl::OkStatus();
  }
}

}  // namespace diorama::gateway
