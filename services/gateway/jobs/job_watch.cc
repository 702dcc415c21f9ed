#include "services/gateway/jobs/job_watch.h"

#include "common/status.h"
#include "services/gateway/jobs/job_records.h"

namespace diorama::gateway {
namespace {

// How late a change that another gateway made is seen.
constexpr auto kLookAgain = std::chrono::milliseconds(100);
constexpr int kJobsAtOnce = 100;

absl::Status Unheard() { return absl::CancelledError("the watcher has left"); }

}  // namespace

JobNews::Listener::Listener(JobNews& news, const std::string& topic) : news_(news) {
  const std::lock_guard lock(news_.mutex_);
  place_ = news_.listeners_.emplace(topic, this);
}

JobNews::Listener::~Listener() {
  const std::lock_guard lock(news_.mutex_);
  news_.listeners_.erase(place_);
}

absl::Status JobNews::Listener::Wait(const Call& call, Clock::duration longest) {
  std::unique_lock lock(news_.mutex_);
  told_.wait_until(lock, call.stop, call.AtMost(longest).deadline, [&] { return has_news_; });
  has_news_ = false;
  return call.Check();
}

void JobNews::Tell(const std::string& topic) {
  const std::lock_guard lock(mutex_);
  for (auto [each, end] = listeners_.equal_range(topic); each != end; ++each) {
    each->second->has_news_ = true;
    each->second->told_.notify_one();
  }
}

absl::Status WatchJob(Store& store, JobNews& news, const std::string& id, const Call& call,
                      const Sink<v1::Job>& sink) {
  JobNews::Listener listener(news, id.substr(0, id.rfind('-')));
  for (v1::Job::State told = v1::Job::STATE_UNSPECIFIED;;) {
    ASSIGN_OR_RETURN(const v1::Job job, ReadJob(store, id));
    if (job.state() != told && !sink(job)) return Unheard();
    if (HasEnded(job)) return absl::OkStatus();
    told = job.state();
    RETURN_IF_ERROR(listener.Wait(call, kLookAgain));
  }
}

absl::Status WatchBatch(Store& store, JobNews& news, const std::string& id, const Call& call,
                        const Sink<v1::Job>& sink) {
  ASSIGN_OR_RETURN(const v1::Batch batch, ReadBatch(store, id));
  if (batch.size() == 1) {
    return WatchJob(store, news, JobId(id, 0), call,
                    [&](const v1::Job& job) { return !HasEnded(job) || sink(job); });
  }
  JobNews::Listener listener(news, id);
  std::string after;
  for (int left = batch.size(); left > 0;) {
    ASSIGN_OR_RETURN(const Store::Entries ended, store.Read(EndedStream(id), after, kJobsAtOnce));
    if (!ended.empty()) after = ended.back().id;
    left -= static_cast<int>(ended.size());
    ASSIGN_OR_RETURN(const auto jobs, JobsOf(store, ended));
    for (const std::optional<v1::Job>& job : jobs) {
      if (job && !sink(*job)) return Unheard();
    }
    if (left == 0 || ended.size() == kJobsAtOnce) continue;
    if (ended.empty()) RETURN_IF_ERROR(ReadBatch(store, id).status());  // It may have been swept.
    RETURN_IF_ERROR(listener.Wait(call, kLookAgain));
  }
  return absl::OkStatus();
}

}  // namespace diorama::gateway
