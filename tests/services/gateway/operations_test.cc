#include "services/gateway/operations/operations.h"

#include <thread>

#include "platform/telemetry/metrics.h"
#include "services/gateway/jobs/job_records.h"
#include "services/gateway/scenes/served_versions.h"
#include "tests/services/gateway/gateway_fixture.h"

namespace diorama::gateway {
namespace {

using namespace std::chrono_literals;
using absl::StatusCode;

class OperationsTest : public GatewayTest {
 protected:
  v1::Cluster Cluster() const { return handler_->operations().GetCluster({}).value(); }

  absl::StatusOr<v1::RetryJobsReply> Retry(const std::string& id) const {
    v1::RetryJobsRequest request;
    request.add_ids(id);
    return handler_->operations().RetryJobs(request, {});
  }
};

TEST_F(OperationsTest, AFailedJobIsListedUntilItIsRetriedAndIsRetriedOnce) {
  script_.hiccups = 3;
  const std::string id = Submit(Request("room")).value().id();
  ASSERT_EQ(client_->AwaitJob(id).value().state(), v1::Job::FAILED);
  ASSERT_EQ(Cluster().failed_jobs(), 1);
  EXPECT_EQ(Cluster().failures(0).error().message(), "a hiccup");

  const std::string again = Retry(id).value().retries(0).new_id();
  EXPECT_EQ(client_->AwaitJob(again).value().state(), v1::Job::DONE);
  EXPECT_EQ(client_->GetJob(id).value().state(), v1::Job::FAILED);
  EXPECT_EQ(Cluster().failed_jobs(), 0);
  EXPECT_EQ(Retry(id).value().retries(0).new_id(), again);
  EXPECT_THAT(Retry(again), FailsWith(StatusCode::kFailedPrecondition, "DONE"));
  EXPECT_THAT(Retry("other"), FailsWith(StatusCode::kNotFound, "no job"));
}

TEST_F(OperationsTest, ANewGatewayIsNotReadyWhileWorkersMayStillBeFindingIt) {
  options_.join_wait = 1h;
  StartGateway();
  ASSERT_THAT(client_->Generate(Request("room")), IsOk());
  std::this_thread::sleep_for(options_.bus.failure_timeout);
  ServedVersions& versions = handler_->backend().versions();
  EXPECT_TRUE(Eventually([&] {
    return versions.Ready() == absl::UnavailableError("no mediator worker has joined yet");
  }));
  AddWorker("Mediator");
  EXPECT_TRUE(Eventually([&] { return versions.Ready().ok(); }));
}

TEST_F(OperationsTest, AFailureLeavesTheListWhenItsJobExpires) {
  options_.retention = 100ms;
  StartGateway();
  ASSERT_THAT(Submit(Request("nowhere")), IsOk());
  EXPECT_TRUE(Eventually([&] {
    return script_.expansions == 1 && Cluster().unfinished_jobs() + Cluster().failed_jobs() == 0;
  }));
}

TEST_F(OperationsTest, TheBacklogOfAllGatewaysCountsEachWaitingJobOnce) {
  options_.report_every = 1s;
  StartGateway();
  const Roster other(*environment_.store, 1s, [] {
    v1::GatewayReport report;
    report.set_name("other");
    report.set_reported_ms(NowMs());
    report.set_running_jobs(5);
    return report;
  });
  ASSERT_THAT(SubmitBatch(std::vector<std::string>(30, "held")), IsOk());
  // Each gateway runs five. Here those that the worker has not taken wait, with half of the twenty
  // in the stream.
  EXPECT_TRUE(Eventually([&] {
    handler_->UpdateGauges();
    const std::string backlog = std::to_string(5 - script_.expansions + 10);
    return MetricsText().find("diorama_backlog{service=\"Expander\"} " + backlog + "\n") !=
           std::string::npos;
  })) << MetricsText();
  EXPECT_EQ(Cluster().gateways_size(), 2);
  EXPECT_EQ(Cluster().workers_size(), 5);
}

}  // namespace
}  // namespace diorama::gateway
