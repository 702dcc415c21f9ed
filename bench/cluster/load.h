// The load generator.
#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <vector>

#include "services/gateway/client/client.h"

namespace diorama::bench {

// Requests that go round some prompts, each with a seed that no earlier one had. Thread-safe.
class Requests {
 public:
  // `prompts` is a list with commas.
  Requests(const std::string& prompts, int first_seed);

  v1::GenerateRequest Next();
  // `edit` is applied to each.
  v1::SubmitBatchRequest NextBatch(int size,
                                   const std::function<void(v1::GenerateRequest&)>& edit = {});
  // The CSV that `diorama batch` reads.
  std::string NextRows(int size);

 private:
  std::vector<std::string> prompts_;
  std::atomic<int> next_seed_;
};

struct Latencies {
  double Percentile(double share) const;
  void Add(const Latencies& more);
  // "median 21.3 ms, 99th percentile 60.1 ms (200 requests)"
  std::string ToString() const;

  std::vector<double> milliseconds;
  int failures = 0;
  absl::Status last_failure;
};

// Makes `count` calls from `clients` threads. With a `rate` a second, calls are due on a schedule,
// and one that starts late counts its wait, so a stall is not hidden. Otherwise each client calls
// again as soon as it has an answer.
Latencies Drive(int count, int clients, int rate, const std::function<absl::Status()>& call);

// Submits a batch and waits for it. Returns its jobs a second, and throws if one fails.
double RunBatch(const gateway::Client& client, const v1::SubmitBatchRequest& batch);

double SecondsSince(Clock::time_point start);

}  // namespace diorama::bench
