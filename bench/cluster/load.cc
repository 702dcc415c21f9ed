#include "bench/cluster/load.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <stdexcept>
#include <thread>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "common/parallel.h"

namespace diorama::bench {

Requests::Requests(const std::string& prompts, int first_seed)
    : prompts_(absl::StrSplit(prompts, ',')), next_seed_(first_seed) {}

v1::GenerateRequest Requests::Next() {
  const int seed = next_seed_++;
  v1::GenerateRequest request;
  request.mutable_scene()->set_prompt(prompts_[seed % prompts_.size()]);
  request.mutable_scene()->set_seed(seed);
  return request;
}

v1::SubmitBatchRequest Requests::NextBatch(int size,
                                           const std::function<void(v1::GenerateRequest&)>& edit) {
  v1::SubmitBatchRequest batch;
  while (batch.requests_size() < size) {
    v1::GenerateRequest& request = *batch.add_requests() = Next();
    if (edit) edit(request);
  }
  return batch;
}

std::string Requests::NextRows(int size) {
  std::string rows = "prompt,seed\n";
  for (const v1::SubmitBatchRequest batch = NextBatch(size);
       const auto& request : batch.requests()) {
    absl::StrAppendFormat(&rows, "%s,%d\n", request.scene().prompt(), request.scene().seed());
  }
  return rows;
}

double Latencies::Percentile(double share) const {
  if (milliseconds.empty()) return NAN;
  std::vector<double> sorted = milliseconds;
  std::ranges::sort(sorted);
  return sorted[static_cast<size_t>(std::ceil(share * static_cast<double>(sorted.size()))) - 1];
}

void Latencies::Add(const Latencies& more) {
  milliseconds.insert(milliseconds.end(), more.milliseconds.begin(), more.milliseconds.end());
  failures += more.failures;
  last_failure.Update(more.last_failure);
}

std::string Latencies::ToString() const {
  return absl::StrFormat(
      "median %.2f ms, 99th percentile %.2f ms (%d requests%s)", Percentile(0.5), Percentile(0.99),
      milliseconds.size(),
      failures == 0 ? ""
                    : absl::StrFormat("; %d more failed: %s", failures, last_failure.ToString()));
}

Latencies Drive(int count, int clients, int rate, const std::function<absl::Status()>& call) {
  std::mutex mutex;
  Latencies all;
  const Clock::time_point start = Clock::now();
  ParallelFor(count, clients, [&](int index, int /*client*/) {
    const Clock::time_point due =
        rate > 0 ? start + Clock::duration(std::chrono::seconds(index)) / rate : Clock::now();
    std::this_thread::sleep_until(due);
    const absl::Status status = call();
    const double milliseconds = 1000 * SecondsSince(due);
    const std::lock_guard lock(mutex);
    all.Add(status.ok() ? Latencies{{milliseconds}} : Latencies{{}, 1, status});
  });
  return all;
}

double RunBatch(const gateway::Client& client, const v1::SubmitBatchRequest& batch) {
  const Clock::time_point start = Clock::now();
  std::string failure;
  const absl::Status watched =
      client.WatchBatch(client.SubmitBatch(batch).value().id(), [&](const v1::Job& job) {
        failure = job.error().message();
        return job.state() == v1::Job::DONE;
      });
  if (!watched.ok()) throw std::runtime_error(watched.ToString() + " " + failure);
  return batch.requests_size() / SecondsSince(start);
}

double SecondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

}  // namespace diorama::bench
