#include "common/status.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "cli/commands/commands.h"
#include "cli/messages.h"
#include "cli/remote_maker.h"
#include "common/utf8.h"
#include "diorama/v1/operations.pb.h"
#include "platform/json/json.h"

namespace diorama::cli {
namespace {

constexpr char kDefaultServer[] = "127.0.0.1:7400";
constexpr auto kStatusTimeout = std::chrono::seconds(15);

using Rows = std::vector<std::vector<std::string>>;

// The first row is the headings.
void PrintTable(const Rows& rows) {
  std::vector<size_t> widths(rows[0].size());
  for (const auto& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::cout << "\n";
  for (const auto& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      line.append(row[i]).append(widths[i] + 2 - row[i].size(), ' ');
    }
    // Other people's prompts must not drive the operator's terminal.
    std::ranges::replace_if(line, absl::ascii_iscntrl, ' ');
    std::cout << absl::StripTrailingAsciiWhitespace(line) << "\n";
  }
}

std::string Since(int64_t milliseconds) {
  return RoughDuration(
      std::max(0.0, absl::ToDoubleSeconds(absl::Now() - absl::FromUnixMillis(milliseconds))));
}

void PrintQueues(const v1::Cluster& cluster) {
  Rows rows = {{"QUEUE", "WORKERS", "RUNNING", "WAITING ON DEMAND", "WAITING IN BATCH"}};
  for (const v1::QueueReport& queue : cluster.queues()) {
    const auto workers =
        std::ranges::count(cluster.workers(), queue.service(), &v1::WorkerReport::service);
    rows.push_back({absl::AsciiStrToLower(queue.service()), absl::StrCat(workers),
                    absl::StrCat(queue.running()), absl::StrCat(queue.waiting_on_demand()),
                    absl::StrCat(queue.waiting_batch())});
  }
  PrintTable(rows);
}

void PrintProcesses(const v1::Cluster& cluster) {
  Rows rows = {{"GATEWAY", "JOBS", "RELEASE"}};
  for (const v1::GatewayReport& gateway : cluster.gateways()) {
    rows.push_back({gateway.name(), absl::StrCat(gateway.running_jobs()), gateway.release()});
  }
  PrintTable(rows);
  rows = {{"WORKER", "SERVICE", "TASKS", "SLOTS", "UP", "VERSION"}};
  for (const v1::WorkerReport& worker : cluster.workers()) {
    rows.push_back({worker.name(), absl::AsciiStrToLower(worker.service()),
                    absl::StrCat(worker.tasks()), absl::StrCat(worker.slots()),
                    worker.draining() ? "draining" : Since(worker.started_ms()), worker.version()});
  }
  PrintTable(rows);
}

void PrintFailures(const v1::Cluster& cluster) {
  if (cluster.failures().empty()) return;
  Rows rows = {{"FAILED JOB", "AGO", "PROMPT", "REQUEST ID", "REASON"}};
  for (const v1::Job& job : cluster.failures()) {
    rows.push_back({job.id(), Since(job.ended_ms()), Quoted(job.request().scene().prompt()),
                    job.request_id(), job.error().message()});
  }
  PrintTable(rows);
  if (const int64_t more = cluster.failed_jobs() - cluster.failures_size(); more > 0) {
    std::cout << "and " << more << " more\n";
  }
  std::cout << "Run them again with --retry ID or --retry all.\n";
}

absl::Status Show(const GrpcChannel& channel, bool as_json) {
  ASSIGN_OR_RETURN(const auto cluster,
                   channel.Ask<v1::Cluster>(MethodPath("Operations", "GetCluster"),
                                            v1::GetClusterRequest(), Call::Within(kStatusTimeout)));
  if (as_json) {
    std::cout << ToJson(cluster);
    return absl::OkStatus();
  }
  std::cout << "jobs: " << cluster.unfinished_jobs() << " unfinished";
  if (cluster.oldest_accepted_ms() > 0) {
    std::cout << " (the oldest for " << Since(cluster.oldest_accepted_ms()) << ")";
  }
  std::cout << ", " << cluster.failed_jobs() << " failed\n";
  PrintQueues(cluster);
  PrintProcesses(cluster);
  PrintFailures(cluster);
  return absl::OkStatus();
}

absl::Status Retry(const GrpcChannel& channel, const std::vector<std::string>& ids, bool as_json) {
  v1::RetryJobsRequest request;
  request.set_all(std::ranges::count(ids, "all") > 0);
  if (!request.all()) request.mutable_ids()->Add(ids.begin(), ids.end());
  const auto reply =
      channel.Ask<v1::RetryJobsReply>(MethodPath("Operations", "RetryJobs"), request, {});
  if (absl::IsFailedPrecondition(reply.status())) {
    return Invalid(reply.status().message());
  }
  RETURN_IF_ERROR(reply.status());
  if (as_json) {
    std::cout << ToJson(*reply);
    return absl::OkStatus();
  }
  for (const auto& retry : reply->retries()) {
    std::cout << retry.failed_id() << " runs again as " << retry.new_id() << "\n";
  }
  if (reply->retries().empty()) std::cerr << "no job has failed\n";
  return absl::OkStatus();
}

absl::Status Run(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const gateway::Client client,
                   Connect(arguments, arguments.Text("--server", kDefaultServer)));
  const bool as_json = arguments.Has("--json");
  return arguments.Has("--retry") ? Retry(client.channel(), arguments.List("--retry"), as_json)
                                  : Show(client.channel(), as_json);
}

}  // namespace

Command StatusCommand() {
  return {
      .name = "status",
      .summary = "Show a server's workers, queues and failed jobs, or retry those",
      .parameters =
          Parameters{{"--server", "HOST:PORT",
                      absl::StrCat("A gateway's gRPC address; ", kDefaultServer, " by default")},
                     {"--retry", "IDS", "Run these failed jobs again: ID,ID,... or all"},
                     {"--json", "", "Print it as JSON"}} +
          kAccessFlags,
      .run = Run};
}

}  // namespace diorama::cli
